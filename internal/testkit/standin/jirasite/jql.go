package jirasite

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// A query is parsed JQL: comparisons joined by AND and OR, and an order.
type query struct {
	matches test
	order   string
}

type test func(standin.Bug) bool

var jqlToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[!<>]=|[\w.-]+|\S`)

type parser struct {
	tokens []string
	err    error
}

func parseJQL(jql string) (query, error) {
	p := &parser{tokens: jqlToken.FindAllString(jql, -1)}
	q := query{matches: p.or()}
	if p.accept("ORDER") && p.accept("BY") {
		q.order, p.tokens = strings.Join(p.tokens, " "), nil
	}
	if len(p.tokens) > 0 {
		p.fail(fmt.Errorf("expected AND or OR but got '%s'", p.tokens[0]))
	}
	return q, p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = fmt.Errorf("error in the JQL query: %w", err)
	}
	p.tokens = nil
}

func (p *parser) next() string {
	if len(p.tokens) == 0 {
		p.fail(errors.New("it ends too soon"))
		return ""
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) accept(word string) bool {
	return len(p.tokens) > 0 && strings.EqualFold(p.tokens[0], word) && p.next() != ""
}

func (p *parser) or() test {
	left := p.and()
	if !p.accept("OR") {
		return left
	}
	right := p.or()
	return func(b standin.Bug) bool { return left(b) || right(b) }
}

func (p *parser) and() test {
	left := p.term()
	if !p.accept("AND") {
		return left
	}
	right := p.and()
	return func(b standin.Bug) bool { return left(b) && right(b) }
}

func (p *parser) term() test {
	if p.accept("(") {
		inner := p.or()
		if !p.accept(")") {
			p.fail(errors.New("expected ')'"))
		}
		return inner
	}
	field, operator, value := strings.ToLower(p.next()), p.next(), p.next()
	if unquoted, err := strconv.Unquote(value); err == nil {
		value = unquoted
	}
	t, err := compare(field, operator, value)
	if err != nil {
		p.fail(err)
	}
	return t
}

var (
	textFields = map[string]func(standin.Bug) []string{
		"project":   func(b standin.Bug) []string { return []string{project(b)} },
		"issuetype": func(standin.Bug) []string { return []string{"Bug"} },
		"id":        func(b standin.Bug) []string { return []string{id(b)} },
		"summary":   func(b standin.Bug) []string { return []string{b.Title} },
		"component": func(b standin.Bug) []string { return []string{b.Component} },
		"priority":  func(b standin.Bug) []string { return []string{b.Priority} },
		"status":    func(b standin.Bug) []string { return []string{b.Status} },
		"labels":    func(b standin.Bug) []string { return b.Keywords },
		"statuscategory": func(b standin.Bug) []string {
			if b.Closed() {
				return []string{"Done"}
			}
			return []string{"To Do"}
		},
	}
	timeFields = map[string]func(standin.Bug) time.Time{
		"created": func(b standin.Bug) time.Time { return b.Created },
		"updated": func(b standin.Bug) time.Time { return b.Updated },
	}
)

func compare(field, operator, value string) (test, error) {
	if get, ok := timeFields[field]; ok && operator == ">=" {
		since, err := parseTime(value)
		return func(b standin.Bug) bool { return !get(b).Before(since) }, err
	}
	get, ok := textFields[field]
	if !ok || !slices.Contains([]string{"=", "!=", "~"}, operator) {
		return nil, fmt.Errorf("field '%s' does not exist, or does not take '%s'", field, operator)
	}
	same := func(s string) bool {
		return strings.EqualFold(s, value) || (operator == "~" && strings.Contains(strings.ToLower(s), strings.ToLower(value)))
	}
	return func(b standin.Bug) bool { return slices.ContainsFunc(get(b), same) == (operator != "!=") }, nil
}

// parseTime reads epoch milliseconds, or a time in the account's zone.
func parseTime(value string) (time.Time, error) {
	if millis, err := strconv.ParseInt(value, 10, 64); err == nil {
		return time.UnixMilli(millis), nil
	}
	return time.ParseInLocation("2006-01-02 15:04", value, zone)
}
