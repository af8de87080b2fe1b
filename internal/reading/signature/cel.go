package signature

import (
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
)

// costLimit is far above a test of every field of a large object, and stops a
// runaway expression within a fraction of a second.
const costLimit = 100_000

var celEnv = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.Variable("object", cel.DynType),
		cel.Variable("item", cel.DynType),
		cel.CrossTypeNumericComparisons(true),
		cel.OptionalTypes(),
	)
})

// A program is a CEL expression. Most never meet an object that needs them, so
// each is compiled on first use.
type program struct {
	compiled func() (cel.Program, error)
	fail     func(error) error
}

func newProgram(f file, path, source string) *program {
	p := &program{fail: func(err error) error { return f.Errorf(path, "CEL: %w", err) }}
	p.compiled = sync.OnceValues(func() (cel.Program, error) {
		compiled, err := compile(source)
		if err != nil {
			return nil, p.fail(err)
		}
		return compiled, nil
	})
	return p
}

func compile(source string) (cel.Program, error) {
	env, err := celEnv()
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("%s, at column %d", first.Message, first.Location.Column()+1)
	}
	return env.Program(tree, cel.CostLimit(costLimit))
}

// eval returns nil where the expression needs a field or variable that is absent.
func (p *program) eval(variables map[string]any) (any, error) {
	value, _, err := p.run(variables)
	return value, err
}

// run also says what was absent.
func (p *program) run(variables map[string]any) (value any, absent string, err error) {
	compiled, err := p.compiled()
	if err != nil {
		return nil, "", err
	}
	result, _, err := compiled.Eval(variables)
	if err == nil {
		return result.Value(), "", nil
	}
	// CEL has no error type for these.
	for _, absence := range []string{"no such key", "no such attribute", "index out of bounds", "'types.Null'"} {
		if strings.Contains(err.Error(), absence) {
			return nil, err.Error(), nil
		}
	}
	return nil, "", p.fail(err)
}

// test is unknown where the expression needs something absent.
func (p *program) test(variables map[string]any) (truth, error) {
	value, err := p.eval(variables)
	if value == nil {
		return unknown, err
	}
	b, ok := value.(bool)
	if !ok {
		return unknown, p.fail(fmt.Errorf("the result is %T, not true or false", value))
	}
	return truthOf(b), nil
}
