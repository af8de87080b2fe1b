package config

import (
	"errors"
	"net"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

// A place is a path into the file, for saying which line a problem is on.
type place struct {
	file     yamlfile.File
	problems *[]error
	path     []string
	// name is the last key in the path.
	name string
}

// at moves to a key.
func (p place) at(key string) place {
	p.path, p.name = append(slices.Clip(p.path), key), key
	return p
}

// item moves to an item of a list.
func (p place) item(index int) place {
	p.path = append(slices.Clip(p.path), strconv.Itoa(index))
	return p
}

func (p place) must(ok bool, advice string) {
	if !ok {
		*p.problems = append(*p.problems, p.file.Errorf(strings.Join(p.path, "."), "%s %s", p.name, advice))
	}
}

func (p place) oneOf(value string, choices ...string) {
	p.must(slices.Contains(choices, value), "cannot be "+yamlfile.Quote(value)+"; "+yamlfile.Nearest(value, choices))
}

func (p place) webAddress(value string) {
	u, err := url.Parse(value)
	p.must(err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" && u.User == nil && u.RawQuery == "",
		"must be an address such as https://bugs.example.com, with no password or query")
}

// secretName refuses lower case, since that is how a pasted token shows itself.
func (p place) secretName(value string) {
	p.must(regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`).MatchString(value),
		"must name an environment variable, such as MY_TOKEN, and never hold the secret itself")
}

// A floor is the shortest time that a section takes, and what to say of a shorter one.
type floor struct {
	least  time.Duration
	advice string
}

var (
	machineTime = floor{time.Second, "must be at least 1s"}
	// A bug's periods are checked nightly, so a shorter one is a slip of the unit.
	bugTime = floor{Day, "must be at least 1d; m means minutes, so write a month as 30d"}
)

// amounts checks every number and time in a struct, apart from the named ones.
func (p place) amounts(section any, times floor, except ...string) {
	for field, value := range reflect.ValueOf(section).Fields() {
		key := field.Tag.Get("yaml")
		if d, ok := reflect.TypeAssert[Duration](value); ok {
			p.at(key).must(d.Std() >= times.least, times.advice)
		} else if value.CanInt() && !slices.Contains(except, key) {
			p.at(key).must(value.Int() > 0, "must be more than zero")
		}
	}
}

// validate returns every problem of a configuration that has the right shape.
func validate(file yamlfile.File, c *Config) error {
	var problems []error
	root := place{file: file, problems: &problems}
	server := root.at("server")
	server.amounts(c.Server, machineTime, "sweepHour")
	server.at("sweepHour").must(c.Server.SweepHour >= 0 && c.Server.SweepHour < 24, "must be from 0 to 23")
	server.at("scanRetention").must(c.Server.ScanRetention.Std() >= bugTime.least, bugTime.advice)
	server.at("database").must(c.Server.Database != "", "must name a file")
	_, _, err := net.SplitHostPort(c.Server.Listen)
	server.at("listen").must(err == nil, "must be an address and a port, such as 127.0.0.1:8080")
	root.at("limits").amounts(c.Limits, machineTime)

	downloads := root.at("downloads")
	const bareHost = "must be a host, such as files.example.com, with no scheme or path"
	for i, host := range c.Downloads.AllowHosts {
		downloads.at("allowHosts").item(i).must(host != "" && !strings.Contains(host, "/"), bareHost)
	}
	for i, credential := range c.Downloads.Credentials {
		at := downloads.at("credentials").item(i)
		at.at("host").must(credential.Host != "" && !strings.Contains(credential.Host, "/"), bareHost)
		at.at("tokenEnv").secretName(credential.TokenEnv)
	}

	root.at("projects").must(len(c.Projects) > 0, "must list at least one project")
	for i := range c.Projects {
		at, p := root.at("projects").item(i), &c.Projects[i]
		at.at("name").must(c.Project(p.Name) == p, "is already that of another project")
		at.project(p)
	}
	return errors.Join(problems...)
}

func (p place) project(project *Project) {
	p.at("name").must(regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$`).MatchString(project.Name),
		"must be up to 40 of the letters a to z, digits and dashes, since it goes in a URL")
	p.at("start").must(!project.Start.IsZero(), "must give the date from which the bot reports on new bugs, such as 2026-01-31")
	if project.WebhookSecretEnv != "" {
		p.at("webhookSecretEnv").secretName(project.WebhookSecretEnv)
	}
	p.at("commands").at("role").oneOf(project.Commands.Role, "read", "triage", "write", "maintain", "admin")
	p.at("commands").at("retriagesPerDay").must(project.Commands.RetriagesPerDay >= 0, "must be zero or more")
	p.at("stale").amounts(project.Stale, bugTime)
	p.at("stale").at("perNight").must(project.Stale.PerNight <= 1000, "must be at most 1000")
	p.at("stale").at("boilerplate").must(!slices.Contains(project.Stale.Boilerplate, ""), "must not hold an empty phrase")
	p.at("upgradeBlocker").amounts(project.UpgradeBlocker, bugTime)
	p.at("stale").at("exempt").rules(project.Stale.Exempt)
	p.at("fixPosted").rules(project.FixPosted)
	p.at("needInfo").rules(project.NeedInfo)
	for i, name := range project.DropBuiltIn {
		p.at("dropBuiltIn").item(i).oneOf(name, project.droppable()...)
	}
	for field, value := range reflect.ValueOf(project.Keywords).Fields() {
		word := value.String()
		p.at("keywords").at(field.Tag.Get("yaml")).must(word != "" && (project.GitHub != nil || !strings.ContainsAny(word, " ,")), "must be one word")
	}
	p.routing(project)
	p.at("digest").digest(project.Digest)
	p.tracker(project)
}

func (p place) rules(rules []Rule) {
	for i, r := range rules {
		p.item(i).must(r.Field != "", "needs a field, such as keyword, status or severity")
		p.item(i).must(!slices.Contains(r.Is, "") && !slices.Contains(r.Not, ""), "has an empty value, which matches nothing")
	}
}

func (p place) tracker(project *Project) {
	j, g, b := project.Jira, project.GitHub, project.Bugzilla
	switch project.Kind() {
	case KindJira:
		at := p.at("jira")
		at.at("url").webAddress(j.URL)
		if j.APIURL != "" {
			at.at("apiUrl").webAddress(j.APIURL)
		}
		at.at("tokenEnv").secretName(j.TokenEnv)
		at.at("jql").must(j.JQL != "", "must give the project's scope, such as project = OCPBUGS")
	case KindGitHub:
		at := p.at("github")
		at.at("url").webAddress(g.URL)
		at.at("apiUrl").webAddress(g.APIURL)
		at.at("tokenEnv").secretName(g.TokenEnv)
		at.at("privateKeyEnv").secretName(g.PrivateKeyEnv)
		at.at("componentLabel").must(g.ComponentLabel != "", "must give the start of such labels, such as area/")
		at.at("repos").must(len(g.Repos) > 0, "must list at least one repository")
		for i, repo := range g.Repos {
			at.at("repos").item(i).must(regexp.MustCompile(`^[\w.-]+/[\w.-]+$`).MatchString(repo), "must be written owner/name")
		}
	case KindBugzilla:
		at := p.at("bugzilla")
		at.at("url").webAddress(b.URL)
		at.at("flavor").oneOf(b.Flavor, "upstream", "mozilla", "redhat")
		at.at("tokenEnv").secretName(b.TokenEnv)
		at.at("login").must(b.Login != "", "must give the account that owns the API key")
		at.at("products").must(len(b.Products) > 0, "must list at least one product")
	default:
		p.must(false, "must each have exactly one of jira, github and bugzilla")
	}
}
