package link

import (
	"net/url"
	"slices"
	"strings"
)

var (
	logLine = lazy(`\b[IWEF]\d{4} \d\d:\d\d:\d\d|^\W*(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d+ )\d\d:\d\d:\d\d|\blevel"?[=:]|` +
		`^\W*(?:INFO|DEBUG|WARN|WARNING|ERROR|FATAL)\b|\b(?:Get|Post|Put|Head|Patch|Delete) \\*"http|\b(?:GET|POST|PUT|HEAD) (?:error: )?"?http|` +
		`\bdial tcp\b|\[must-gather[^\]]*\] +(?:OUT|POD)\b`)
	clusterHost = lazy(`^(?:api|api-int|etcd-\d+|console-openshift-console|oauth-openshift|[\w-]+-openshift-(?:console|monitoring|ingress-canary))\.|` +
		`\.svc$|\.cluster\.local$|^kubernetes\.default`)
	readingHost = lazy(`^(?:docs?|wiki|blog|bugzilla|bugs|issues|jira|errata|registry|mirror|search|sippy)[.-]`)
	readingPath = lazy(`(?i)/(?:docs?|documentation|wiki|blog|errata|solutions|articles|browse|issues|pull|merge_requests|blob|tree|commit|job-history)/|\.(?:html?|cgi|md)$`)
	software    = lazy(`(?i)linux|darwin|windows|amd64|arm64|x86.64|rhcos|fedora-coreos|openshift-(?:client|install)|manifests|reproducer|source|[-_]v?\d+\.\d+\.\d+\.t|\.(?:iso|img|qcow2|raw|vmdk)\b`)
	jobRun      = lazy(`/\d{15,}(?:/|$)`)

	anyURL     = lazy(`\w+://\S+`)
	dataWord   = lazy(`(?i)\b(?:logs?|gather|archive|tarball|bundle|dump|diagnostics?|upload(?:ed)?|collected)\b`)
	mediaWord  = lazy(`(?i)\b(?:video|recording|screen\s?(?:shot|cast)s?|slides|demo|spreadsheet|document|design)\b`)
	adviceWord = lazy(`(?i)\b(?:how to|instructions?|guide|docs?|documentation|described|steps|follow(?:ing)? th|please (?:run|attach|provide|collect|upload))`)
	// introduction is a sentence that ends by pointing at a must-gather.
	introduction = lazy(`(?i)(?:must[\s_-]*gathers?|log[\s_-]?bundle|sos[\s_-]?report)(?:[^.;,]|\.\S){0,60}?(?:[:=>(-]|\b(?:at|here|in|to|from|link))?[\s*_(<\[]*$`)
	// idleWord points at a link without saying what it is.
	idleWord = lazy(`(?i)\b(?:additional|context|info|information|here|it|is|the|see|link|url)\b`)
	anyWord  = lazy(`\pL{2}`)
)

// Likely reports whether a link probably leads to a must-gather, even one that
// cannot be fetched. label is the link's text, and context the line around it.
// A wrong yes puts a needless remark on a bug, so a doubtful link is a no.
func Likely(link, label, context string) bool {
	u, err := url.Parse(link)
	if err != nil || u.Host == "" || !slices.Contains([]string{"http", "https", "gs", "s3", "ftp", "sftp"}, u.Scheme) {
		return false
	}
	if context = abridge(context, link, label); logLine().MatchString(context) {
		return false
	}
	label = anyURL().ReplaceAllString(label, "")
	said := label + " " + anyURL().ReplaceAllString(context, " ")
	file, shape := fileName(u), ShapeOf(u)

	switch {
	case shape == ProwJob:
		return true
	case shape == Plain && isElsewhere(u):
		return false
	case IsArchive(file):
		return IsGather(file) || !software().MatchString(file) && !mediaWord().MatchString(file)
	case shape == Attachment:
		return textName().MatchString(file) || IsArchive(label) || IsGather(label) ||
			(file == "attachment.cgi" || LikelyFile(file)) && introduces(link, context)
	case !LikelyFile(file) && shape != Browser, textName().MatchString(file):
		return false
	case IsGather(label) && !adviceWord().MatchString(label), IsArchive(label), IsGather(u.Path):
		return true
	case IsJob(u):
		return true
	case shape == DriveFile, shape == Dropbox:
		// With nothing said of it, a shared file on a bug is most often a must-gather.
		return IsGather(said) || !mediaWord().MatchString(said) && (dataWord().MatchString(said) || !anyWord().MatchString(idleWord().ReplaceAllString(said, "")))
	case shape == Browser:
		return IsGather(said) && !adviceWord().MatchString(said)
	}
	return introduces(link, context)
}

// abridge keeps the start of a long line, which tells a log, and the words around
// the link. A pasted line can hold thousands of links, and each is judged by it.
func abridge(line, link, label string) string {
	const longest, reach = 1000, 150
	if len(line) <= longest {
		return line
	}
	for _, shown := range []string{link, label} {
		if before, after, found := strings.Cut(line, shown); found && shown != "" {
			if len(before) > 2*reach {
				before = before[:reach] + " " + before[len(before)-reach:]
			}
			return before + shown + after[:min(len(after), reach)]
		}
	}
	return line[:reach]
}

// isElsewhere recognises what bugs link to besides their data: things to read,
// software, and the cluster itself.
func isElsewhere(u *url.URL) bool {
	host, file := strings.ToLower(u.Hostname()), fileName(u)
	if IsGather(file) && IsArchive(file) {
		return false
	}
	return clusterHost().MatchString(host) || readingHost().MatchString(host) || readingPath().MatchString(u.Path) ||
		slices.Contains([]string{"2379", "2380", "6443", "10250", "22623"}, u.Port()) ||
		within(host, "github.com", "githubusercontent.com", "gitlab.com", "quay.io", "docker.io", "atlassian.net", "slack.com",
			"access.redhat.com", "console.redhat.com", "cloud.redhat.com", "www.redhat.com", "ci.openshift.org",
			"kubernetes.io", "k8s.io", "okd.io", "stackoverflow.com", "youtube.com", "youtu.be")
}

// introduces reports whether the words just before a link call it a must-gather.
func introduces(link, context string) bool {
	before, _, found := strings.Cut(context, link)
	return found && !anyURL().MatchString(before) && !adviceWord().MatchString(before) && introduction().MatchString(before)
}
