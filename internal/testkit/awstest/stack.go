//go:build aws

package awstest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"go.yaml.in/yaml/v3"
)

// Root returns the folder that holds template.yaml.
func Root() string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "..", "..", "..")
}

// A Stack is the template deployed with its default parameters. As in
// CloudFormation, a resource is created before whatever refers to it.
type Stack struct {
	*Cloud
	t        *testing.T
	name     string
	template template
	// values has what Ref and GetAtt give, under "Name" and "Name.Attribute".
	values map[string]string
}

type template struct {
	Parameters map[string]struct {
		Default string `yaml:"Default"`
	} `yaml:"Parameters"`
	Globals   map[string]yaml.Node `yaml:"Globals"`
	Resources map[string]struct {
		Type       string    `yaml:"Type"`
		Properties yaml.Node `yaml:"Properties"`
	} `yaml:"Resources"`
}

// Deploy returns a new stack. Its resources are created on first use.
func (c *Cloud) Deploy(t *testing.T) *Stack {
	s := &Stack{Cloud: c, t: t, name: "test-" + strings.ToLower(rand.Text()[:8])}
	text, err := os.ReadFile(filepath.Join(Root(), "template.yaml"))
	check(t, errors.Join(err, yaml.Unmarshal(text, &s.template)))
	s.values = map[string]string{"AWS::StackName": s.name}
	for name, parameter := range s.template.Parameters {
		s.values[name] = parameter.Default
	}
	return s
}

// Value returns what the template gets from Ref, or from GetAtt for a name with a dot.
func (s *Stack) Value(name string) string {
	if resource, _, _ := strings.Cut(name, "."); s.values[resource] == "" {
		s.create(resource)
	}
	value, ok := s.values[name]
	if !ok {
		s.t.Fatalf("template.yaml has no value for %s", name)
	}
	return value
}

var substitution = regexp.MustCompile(`\$\{[^}]+\}`)

// resolve replaces the intrinsic functions under a node with their values.
func (s *Stack) resolve(n *yaml.Node) {
	switch n.Tag {
	case "!Ref", "!GetAtt":
		n.SetString(s.Value(n.Value))
	case "!Sub":
		n.SetString(substitution.ReplaceAllStringFunc(n.Value, func(v string) string { return s.Value(v[2 : len(v)-1]) }))
	}
	for _, child := range n.Content {
		s.resolve(child)
	}
}

// decode goes through JSON, so that properties fill the SDK's types by name.
func (s *Stack) decode(n yaml.Node, into any) {
	s.resolve(&n)
	var tree any
	check(s.t, n.Decode(&tree))
	text, err := json.Marshal(tree)
	check(s.t, errors.Join(err, json.Unmarshal(text, into)))
}

// Properties decodes those of a resource.
func (s *Stack) Properties(resource string, into any) {
	s.decode(s.template.Resources[resource].Properties, into)
}

func (s *Stack) create(resource string) {
	ctx, name := s.t.Context(), s.name+"-"+strings.ToLower(resource)
	ref, id := name, name // Enough for the resources that moto does not hold.
	switch s.template.Resources[resource].Type {
	case "":
		s.t.Fatalf("template.yaml has no resource %s", resource)
	case "AWS::SQS::Queue":
		ref, id = s.createQueue(resource, name), arn("sqs", name)
	case "AWS::DynamoDB::Table":
		input := dynamodb.CreateTableInput{TableName: &name}
		s.Properties(resource, &input)
		out, err := dynamodb.NewFromConfig(s.Config()).CreateTable(ctx, &input)
		check(s.t, err)
		id = *out.TableDescription.TableArn
	case "AWS::S3::Bucket":
		_, err := s3.NewFromConfig(s.Config()).CreateBucket(ctx, &s3.CreateBucketInput{Bucket: &name})
		check(s.t, err)
		id = "arn:aws:s3:::" + name
	case "AWS::SecretsManager::Secret":
		out, err := secretsmanager.NewFromConfig(s.Config()).CreateSecret(ctx, &secretsmanager.CreateSecretInput{Name: &name})
		check(s.t, err)
		ref = *out.ARN
	case "AWS::IAM::Role":
		id = resource
		s.createRole(resource)
	}
	s.values[resource], s.values[resource+".Arn"] = ref, id
}

func (s *Stack) createQueue(resource, name string) (url string) {
	var properties map[string]json.RawMessage
	s.Properties(resource, &properties)
	attributes := map[string]string{}
	for property, value := range properties {
		attributes[property] = string(value)
	}
	out, err := sqs.NewFromConfig(s.Config()).CreateQueue(s.t.Context(), &sqs.CreateQueueInput{QueueName: &name, Attributes: attributes})
	check(s.t, err)
	return *out.QueueUrl
}

func (s *Stack) createRole(resource string) {
	var role struct {
		ManagedPolicyArns []string
		Policies          []struct {
			PolicyDocument struct {
				Statement []struct {
					Effect           string
					Action, Resource []string
				}
			}
		}
	}
	s.Properties(resource, &role)
	if len(role.ManagedPolicyArns) > 0 {
		s.t.Fatalf("%s has managed policies, which cannot be checked here", resource)
	}
	for _, policy := range role.Policies {
		for _, statement := range policy.PolicyDocument.Statement {
			if statement.Effect != "Allow" {
				s.t.Fatalf("%s has a statement to %s, which cannot be checked here", resource, statement.Effect)
			}
			for _, action := range statement.Action {
				for _, on := range statement.Resource {
					s.grant(resource, grant{action, on})
				}
			}
		}
	}
}

// SetSecret stores values as a user does after deploying.
func (s *Stack) SetSecret(t *testing.T, resource string, values map[string]string) {
	text, err := json.Marshal(values)
	check(t, err)
	_, err = secretsmanager.NewFromConfig(s.Config()).PutSecretValue(t.Context(),
		&secretsmanager.PutSecretValueInput{SecretId: new(s.Value(resource)), SecretString: new(string(text))})
	check(t, err)
}
