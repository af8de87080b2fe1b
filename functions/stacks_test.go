package functions

import (
	"os"
	"testing"

	"go.yaml.in/yaml/v3"
)

// SAM's defaults would name each schedule alike in every stack, and keep each
// version of a layer for good.
func TestStacksNeitherCollideNorLeaveLayersBehind(t *testing.T) {
	var template struct {
		Resources map[string]struct {
			Type       string `yaml:"Type"`
			Properties struct {
				RetentionPolicy string `yaml:"RetentionPolicy"`
				Events          map[string]struct {
					Type       string `yaml:"Type"`
					Properties struct {
						OmitName bool `yaml:"OmitName"`
					} `yaml:"Properties"`
				} `yaml:"Events"`
			} `yaml:"Properties"`
		} `yaml:"Resources"`
	}
	text, err := os.ReadFile("../template.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &template)
	}
	if err != nil || len(template.Resources) == 0 {
		t.Fatalf("read %d resources: %v", len(template.Resources), err)
	}
	for name, r := range template.Resources {
		if r.Type == "AWS::Serverless::LayerVersion" && r.Properties.RetentionPolicy != "Delete" {
			t.Errorf("%s outlives its stack", name)
		}
		for _, event := range r.Properties.Events {
			if event.Type == "ScheduleV2" && !event.Properties.OmitName {
				t.Errorf("the schedule of %s has the same name in every stack", name)
			}
		}
	}
}
