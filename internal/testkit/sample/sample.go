// Package sample makes small must-gathers of made-up clusters, for the demo and
// for tests of the whole bot. They need no data from outside the repository.
package sample

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"strings"
	"testing/fstest"
	"text/template"

	"golang.org/x/tools/txtar"
)

// A Cluster has three masters and three workers. Its zero value is healthy.
type Cluster struct {
	// ID, if set, is the cluster's.
	ID string
	// Updating clusters are part of the way from 4.3.1 to 4.3.5.
	Updating bool
	// Localhost gives every node but one the hostname label "localhost", which
	// leaves a router unschedulable.
	Localhost bool
	// Deadlock leaves a kube-apiserver waiting for an installer pod that is gone.
	Deadlock bool
	// Crash, if set, is the last line of a storage driver's pod that keeps crashing.
	Crash string
	// Degraded lists further unhealthy operators.
	Degraded []Operator
}

// An Operator is a ClusterOperator's Degraded condition.
type Operator struct {
	Name, Reason, Message string
}

//go:embed gather.txtar.tmpl
var gather string

// Archive returns the cluster's must-gather, as a tar.gz.
func (c Cluster) Archive() []byte {
	var text bytes.Buffer
	must(template.Must(template.New("").Funcs(template.FuncMap{"fields": strings.Fields}).Parse(gather)).Execute(&text, c))
	files := fstest.MapFS{}
	for _, f := range txtar.Parse(text.Bytes()).Files {
		files["must-gather/"+f.Name] = &fstest.MapFile{Data: f.Data, Mode: 0o644}
	}

	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	must(archive.AddFS(files))
	must(archive.Close())
	must(zipped.Close())
	return out.Bytes()
}

// Unhealthy lists the operators that the cluster's faults degrade.
func (c Cluster) Unhealthy() []Operator {
	var operators []Operator
	if c.Localhost {
		operators = append(operators, Operator{"ingress", "IngressControllersDegraded", "Some ingresscontrollers are degraded: default"})
	}
	if c.Deadlock {
		operators = append(operators, Operator{
			"kube-apiserver", "NodeInstaller_InstallerPodFailed",
			"NodeInstallerDegraded: 1 nodes are failing on revision 8:\nNodeInstallerDegraded: pods \"installer-8-master-1\" not found",
		})
	}
	if c.Crash != "" {
		operators = append(operators, Operator{"storage", "DriverController_Deploying", "Waiting for Deployment to deploy pods"})
	}
	return append(operators, c.Degraded...)
}

// must is for writes to memory, which fail only if the template is wrong.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
