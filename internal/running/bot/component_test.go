package bot_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

var inCatchAll = standin.Bug{Component: "Unknown"}

func (s *story) expectComponent(number int, want string) {
	s.t.Helper()
	check.Equal(s.t, "component", s.Bug(number).Component, want)
}

func (s *story) routeFrom(catchAlls ...string) {
	s.project.Route = config.Route{Feature: config.Feature{Write: true}, From: catchAlls}
}

func TestComponentAgreesWithTheReport(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(inCatchAll, deadlock)
		s.expectText(s.expectComments(n, 1), "Suggested component: kube-apiserver", "/component")
		s.expectComponent(n, "Unknown")
		s.expectText(s.comment(s.reporter, n, "/component"), "Only the team")

		s.expectText(s.comment(s.triager, n, "/component"), "Moved to kube-apiserver.")
		s.expectComponent(n, "kube-apiserver")
		s.expectComments(n, 3)
		if s.edits() {
			s.expectNoText(s.said(n)[0], "Suggested component")
		}
		s.expectText(s.comment(s.triager, n, "/component"), "already in kube-apiserver")
	})
}

func TestComponentTakesANameAsPeopleTypeIt(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		router := "Networking / router"
		if s.site.Flavor == "bugzilla" {
			router = "Networking"
		}
		n := s.file(inCatchAll, nil)
		s.expectText(s.comment(s.triager, n, "/component"), "write /component NAME")
		s.expectText(s.comment(s.triager, n, "/component kube-apisever"), "no such component", "Did you mean kube-apiserver?")
		s.expectComponent(n, "Unknown")
		s.expectText(s.comment(s.triager, n, "/component “networking/Router”."), "Moved to "+router+".")
		s.expectComponent(n, router)
		if router != "Networking" {
			s.expectText(s.comment(s.triager, n, "/component Networking"), "Networking / DNS", "Networking / router")
			s.expectComponent(n, router)
		}
	}, "jira-dc", "github", "bugzilla", "bugzilla-redhat")
}

func TestComponentMakesAnOwnersLabelOnGitHub(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "/component machine config operator")
		s.expectComponent(n, "Machine Config Operator")
		s.comment(s.triager, n, "/component Bare Metal Hardware Provisioning / cluster-baremetal-operator")
		s.expectComponent(n, "Bare Metal Hardware Provisioning")
		s.comment(s.triager, n, "/component Networking / multus")
		s.expectComponent(n, "Networking / multus")
	}, "github")
}

func TestComponentIsAnsweredAfterTheBugLeavesTheScope(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Bugzilla.Components = []string{"Unknown"}
		n := s.file(inCatchAll, nil)
		s.expectText(s.comment(s.triager, n, "/component Etcd"), "Moved to Etcd.")
	}, "bugzilla")
}

func TestComponentOfATeamIsSuggestedByItsOwnName(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Components.Names = map[string]string{"kube-apiserver": "Control plane"}
		n := s.file(inCatchAll, deadlock)
		s.expectText(s.expectComments(n, 1), "Suggested component: Control plane")
		s.expectText(s.comment(s.triager, n, "/component"), "no component Control plane")

		there := s.file(standin.Bug{Component: "Control plane"}, deadlock)
		s.expectNoText(s.expectComments(there, 1), "Suggested component")
		s.expectText(s.comment(s.triager, n, "/component"), "Moved to Control plane.")
	}, "jira-cloud")
}

func TestRouteMovesABugOutOfACatchAllOnce(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.routeFrom("unknown")
		n := s.file(inCatchAll, deadlock)
		s.expectComponent(n, "kube-apiserver")
		s.expectNoText(s.expectComments(n, 1), "Suggested component")

		s.triager.SetComponent(n, "Unknown")
		s.comment(s.triager, n, "/retriage")
		s.expectComponent(n, "Unknown")
	})
}

func TestRouteLeavesWhatPeopleChose(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.routeFrom("Unknown")
		filed := s.file(standin.Bug{Component: "Etcd"}, deadlock)
		s.expectComponent(filed, "Etcd")

		moved, told := s.file(standin.Bug{Component: "Etcd"}, nil), s.file(inCatchAll, nil)
		s.triager.SetComponent(moved, "Unknown")
		s.comment(s.triager, told, "/component Unknown")
		for _, n := range []int{moved, told} {
			s.upload(s.reporter, n, "must-gather.tar.gz", deadlock)
			s.expectText(s.comment(s.triager, n, "/dejabug explain"), "The component was chosen")
			s.expectComponent(n, "Unknown")
		}
	})
}

func TestRouteTakesABugWithNoComponent(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.routeFrom("Unknown")
		n := s.file(standin.Bug{}, deadlock)
		s.expectComponent(n, "")
		s.routeFrom("none")
		s.project.Route.Write = false
		s.expectText(s.comment(s.triager, n, "/dejabug explain"), "would move the bug to kube-apiserver")
		s.expectComponent(n, "")
		s.routeFrom("none")
		s.comment(s.reporter, n, "Any news?")
		s.expectComponent(n, "kube-apiserver")
	}, "jira-cloud", "github")
}

func TestRouteNeedsPublicEvidenceFromTheReporterOrTheTeam(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.routeFrom("Unknown")
		private := s.file(inCatchAll, nil)
		s.reporter.AttachTo("insiders", private, "must-gather.tar.gz", deadlock)
		s.settle()
		s.expectText(s.expectComments(private, 1), "agree with /component kube-apiserver")
		s.expectNoText(s.comment(s.triager, private, "/component"), "kube-apiserver")
		s.expectComponent(private, "Unknown")

		strangers := s.file(inCatchAll, nil)
		s.upload(s.Person("passer-by"), strangers, "must-gather.tar.gz", deadlock)
		s.expectText(s.expectComments(strangers, 1), "Suggested component")
		s.expectComponent(strangers, "Unknown")
	}, "bugzilla")
}

func TestRouteSurvivesAnAnswerThatIsLost(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.routeFrom("Unknown")
		s.Inject(standin.Fault{Writes: true, Status: http.StatusBadGateway, Applied: true})
		n := s.reporter.File(inCatchAll)
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.pass(15 * time.Minute)
		s.expectComponent(n, "kube-apiserver")
		s.expectComments(n, 1)
	})
}

func TestRouteIsNotCausedByANewSignature(t *testing.T) {
	for name, reports := range map[string]bool{"with reports": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			on(t, func(t *testing.T, s *story) {
				s.routeFrom("Unknown")
				s.project.Report.Write = reports
				s.project.Components.Names = map[string]string{"Storage": "Etcd"}
				symptom := sample.Operator{Name: "storage", Reason: "Sync", Message: "SyncDegraded: waiting"}
				n := s.file(inCatchAll, sample.Cluster{Degraded: []sample.Operator{symptom}}.Archive())
				s.expectComponent(n, "Unknown")

				s.addSignature(t, "  waits:\n    condition: {operator: storage, is: Degraded=True}\n    text: 'SyncDegraded: waiting'\n    capture: {node: object.metadata.name}\n")
				s.review()
				s.lookAtAll(n)
				s.expectComponent(n, "Unknown")
				s.expectText(s.comment(s.triager, n, "/dejabug explain"), "nothing is new")
				s.comment(s.reporter, n, "Any news?")
				s.expectComponent(n, "Unknown")

				s.comment(s.triager, n, "/retriage")
				s.expectComponent(n, "Etcd")
			}, "jira-cloud")
		})
	}
}

func TestRouteLeavesAQuietBugAloneWhenAReviewComes(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.file(inCatchAll, deadlock)
		s.routeFrom("Unknown")
		s.addSignature(t, driftCheck)
		s.expectNoWrites(s.review)
		s.expectComponent(n, "Unknown")
	}, "bugzilla")
}

func TestRouteTriesARefusedMoveAgain(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.routeFrom("Unknown")
		s.refuse(0)
		n := s.file(inCatchAll, deadlock)
		s.expectComponent(n, "Unknown")
		s.wait(4 * day)
		s.expectComponent(n, "kube-apiserver")
	}, "jira-cloud")
}
