package signature

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// A truth is a value of three-valued logic, ordered so that "and" is min and
// "or" is max. Data that was not gathered is unknown.
type truth int8

const (
	no truth = iota - 1
	unknown
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) String() string { return [...]string{"false", "unknown", "true"}[t-no] }

// An outcome is a truth, with the checks whose matches speak for it.
type outcome struct {
	truth     truth
	witnesses []*check
}

// telling reports whether anything but circumstance speaks for the outcome.
func (o outcome) telling() bool {
	return slices.ContainsFunc(o.witnesses, func(c *check) bool { return !c.Supporting })
}

// An expression combines checks. With no operator it is a check, or a constant.
type expression struct {
	op       token.Token
	operands []*expression
	check    *check
	ever     bool // disregards the check's count and window
	constant truth
}

var errExpression = errors.New("use only check names, NAME.ever, &&, ||, ! and parentheses")

// parseExpression borrows Go's syntax, of which this is a small part.
func parseExpression(source string, cs checks) (*expression, error) {
	if op, ok := map[string]token.Token{"all": token.LAND, "any": token.LOR}[source]; ok {
		e := &expression{op: op}
		for _, c := range cs {
			e.operands = append(e.operands, &expression{check: c})
		}
		return e, nil
	}
	tree, err := parser.ParseExpr(strings.Join(strings.Fields(source), " "))
	if err != nil {
		return nil, errExpression
	}
	return convert(tree, cs)
}

func convert(tree ast.Expr, cs checks) (*expression, error) {
	switch n := ast.Unparen(tree).(type) {
	case *ast.Ident:
		if n.Name == "true" || n.Name == "false" {
			return &expression{constant: truthOf(n.Name == "true")}, nil
		}
		if c := cs.named(n.Name); c != nil {
			return &expression{check: c}, nil
		}
		return nil, fmt.Errorf("no check is named %q", n.Name)
	case *ast.SelectorExpr:
		e, err := convert(n.X, cs)
		if err == nil && (n.Sel.Name != "ever" || e.check == nil || !e.check.historical()) {
			return nil, errors.New("only .ever may follow a name, and only that of a log, journal or event check")
		} else if err == nil {
			e.ever = true
		}
		return e, err
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			x, err := convert(n.X, cs)
			return &expression{op: n.Op, operands: []*expression{x}}, err
		}
	case *ast.BinaryExpr:
		if n.Op == token.LAND || n.Op == token.LOR {
			x, errX := convert(n.X, cs)
			y, errY := convert(n.Y, cs)
			return &expression{op: n.Op, operands: []*expression{x, y}}, errors.Join(errX, errY)
		}
	}
	return nil, errExpression
}

// eval keeps only the witnesses of the branches that decide the result, so that
// a match in a branch that is ruled out cannot make another branch possible.
func (e *expression) eval(value func(c *check, ever bool) outcome) outcome {
	switch {
	case e.check != nil:
		return value(e.check, e.ever)
	case e.op == token.ILLEGAL:
		return outcome{truth: e.constant}
	case e.op == token.NOT:
		return outcome{truth: -e.operands[0].eval(value).truth}
	}
	result := e.operands[0].eval(value)
	for _, operand := range e.operands[1:] {
		switch next := operand.eval(value); {
		case e.op == token.LAND || next.truth == result.truth:
			result = outcome{min(result.truth, next.truth), slices.Concat(result.witnesses, next.witnesses)}
		case next.truth > result.truth:
			result = next
		}
	}
	if result.truth == no {
		result.witnesses = nil
	}
	return result
}

func (e *expression) uses(c *check) bool {
	return e.check == c || slices.ContainsFunc(e.operands, func(e *expression) bool { return e.uses(c) })
}
