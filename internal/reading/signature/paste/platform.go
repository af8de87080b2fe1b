package paste

import "strings"

var (
	// otherPlatform names something else that prints the same errors, outside the name of an image.
	otherPlatform = newPattern(`(?i)(?:^|[^\w/-])(` + strings.Join([]string{
		`eks|aks|gke|kubeadm|kubespray|kops|k3[sd]|k0s|rke2?|rancher|minikube|microk8s|talos|tanzu|kublr|gardener`,
		`(?:plain|vanilla|upstream)\s+(?:kubernetes|k8s)|kind\s+cluster|kind-(?:worker|control-plane)`,
		`(?:kubernetes|k8s)\s+(?:(?:cluster\s+)?version|v?1\.\d+)`,
		`containerd|failed\s+to\s+pull\s+and\s+unpack|docker\s+(?:version|desktop|ps)|error\s+response\s+from\s+daemon`,
		`patroni|stand-?alone\s+etcd|etcd\s+v?\s?3[\d.]+\s+cluster|silverblue`,
	}, "|") + `)\b`)
	// ownKubectl is kubectl asked about a namespace. OpenShift's users run it too, so
	// it says little unless the namespace is their own.
	ownKubectl = newPattern(`(?:^|[^\w/-])(kubectl) (?:[^\n\f]* )?(?:-n|--namespace)[ =]`)
	// disowned names OpenShift only to deny it, or has its words by chance.
	disowned = lazily(`(?i)\b(?:not|no|without)\s+(?:(?:an|using|running|use|run)\s+)?(?:open ?shift|ocp|okd)(?:[^\w-]|$)|` +
		`(?:kubernetes|k8s)\s+cluster\s+version`)
	// openShift is anything that only a report about OpenShift would hold.
	openShift = lazily(`(?i)` +
		`(?:open ?shift|\b(?:ocp|okd)(?:\b|\d)|\b(?:oc|crc|rosa|aro|sno|rhcos|mco|mcp|cvo)\b|hypershift|kubenswrapper|` +
		`machine-?config|cluster ?(?:operator|version)|\bget\s+co\b|\wDegraded\b|\b4\.\d{1,2}\.\d{1,2}(?:[^\w.-]|\.?$|\.\s|-0\.|-[erf]c))`)
)

// OtherPlatform returns the word that shows a paste to be about a cluster that is
// not OpenShift, or "". Kubernetes and etcd print the same errors everywhere.
func (p *Paste) OtherPlatform() string {
	if p.isLog() {
		return ""
	}
	words := p.groups(otherPlatform)
	if words == nil {
		words = p.groups(ownKubectl)
	}
	if words == nil || openShift().MatchString(disowned().ReplaceAllString(p.clean, " ")) {
		return ""
	}
	return words[0]
}
