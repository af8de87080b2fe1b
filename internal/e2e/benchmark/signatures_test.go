//go:build unix

package benchmark

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// places are those of the built-in signatures. Most of the generated ones look
// across the whole platform, which is the costly case.
var places = []string{
	"condition: {operator: '*', is: Degraded=True}\n    where: has(object.status.versions)",
	"log: {namespace: openshift-*}\n    count: 3",
	"event: {namespace: openshift-*}",
	"condition: {operator: kube-apiserver, is: Available=False}",
	"log: {namespace: openshift-etcd, container: etcd}",
	"container: {namespace: openshift-*, waiting: CreateContainerError}",
	"journal: {unit: kubelet}",
}

const signatureText = `id: generated-%d
title: A failure that was made up for a benchmark
kind: class
component: Unknown
blocks: depends
summary: Something went wrong with <name>.
checks:
  first:
    %s
    text: %s
  second:
    %s
    text: %s
workaround:
  risk: safe
  steps: |
    Look at the operator's conditions, and then at the logs of its pods.
      oc describe clusteroperator <name>
  verify: The operator is no longer degraded.
sources: [https://example.com/]
`

// writeSignatures returns a folder of signatures with two checks each. Their
// phrases are random runs of the words in real logs, so that the pieces which
// the reader looks for do occur, though the phrases do not.
func writeSignatures(b *testing.B, count int) string {
	var words []string
	for _, log := range []string{"/kube-apiserver/logs/current.log", "/kube-controller-manager/logs/current.log", "/etcd-operator/logs/current.log"} {
		words = append(words, strings.FieldsFunc(string(realFile(b, log)), func(r rune) bool { return r == ' ' || r == '\n' })...)
		words = slices.DeleteFunc(words, func(w string) bool { return len(w) < 3 || strings.Trim(w, "abcdefghijklmnopqrstuvwxyz") != "" })
		slices.Sort(words)
		words = slices.Compact(words)
	}
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string { return words[random.IntN(len(words))] }
	phrase := func() string { return strings.Join([]string{word(), word(), word(), word(), "<name>", word()}, " ") }
	dir := b.TempDir()
	for i := range count {
		text := fmt.Sprintf(signatureText, i, places[i%len(places)], phrase(), places[(i+1)%len(places)], phrase())
		check(b, os.WriteFile(filepath.Join(dir, fmt.Sprintf("generated-%d.yaml", i)), []byte(text), 0o600))
	}
	return dir
}
