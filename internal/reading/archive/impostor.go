package archive

import (
	"bytes"
	"encoding/json"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// ciNotice is all that OpenShift's CI leaves of an artifact in which it finds a secret.
const ciNotice = "This file contained potentially sensitive information and has been removed."

var (
	errRemoved = &finding.Failure{
		Cause:  finding.Placeholder,
		Detail: "CI removed it for holding potentially sensitive information, and left only a notice",
	}
	errEarlierPart = partMissing("it is part of a split archive, and the first part is missing")
	errLaterPart   = partMissing("it is part of a split archive, and another part is missing")
	errPackedPart  = partMissing("it is part of a split archive, and parts are not joined inside another archive")
	errEndOfZip    = partMissing("it does not start as a zip does, so it is the last part of a split zip " +
		"whose .z01 is missing, or it is damaged")

	// bundleName promises many files, unlike co.json.gz.
	bundleName = regexp.MustCompile(`(?i)\.(?:tar(?:\.\w+)?|t[bgx]z2?|zip|7z)$`)
	// errorCode finds all that is safe to quote of a server's answer.
	errorCode = regexp.MustCompile(`<Code>([A-Za-z]{1,40})<|"(?:code|status|statusCode)"\s*:\s*"?([45]\d\d)\b`)
)

func partMissing(detail string) *finding.Failure {
	return &finding.Failure{Cause: finding.PartMissing, Detail: detail}
}

// impostor says why a file that is no archive, and starts with head, is not what it
// was meant to be. It returns nil for an ordinary file.
func impostor(e entry, head []byte) error {
	switch {
	case string(bytes.TrimSpace(head)) == ciNotice:
		return errRemoved
	case e.layers > 0:
		return nil
	case isNoise(head) && e.isPart():
		return e.unjoined(errEarlierPart)
	case strings.EqualFold(path.Ext(e.name), ".zip") && isNoise(head):
		return errEndOfZip
	case len(head) < sniffed && errorFormat(head) != "" && bundleName.MatchString(e.name):
		return serverError(head)
	}
	return nil
}

// explain gives the likelier cause when a split archive ends early.
func (e entry) explain(err error) error {
	if isCutOff(err) && e.isPart() {
		return e.unjoined(errLaterPart)
	}
	return err
}

// unjoined says why a part was read without the others. In an archive they may all be there.
func (e entry) unjoined(missing error) error {
	if e.depth > 0 {
		return errPackedPart
	}
	return missing
}

func (e entry) isPart() bool {
	_, _, named := link.Part(e.name)
	return e.split || named
}

func isNoise(head []byte) bool {
	return http.DetectContentType(head) == "application/octet-stream" && !isPadding(head)
}

// errorFormat names the format of what may be a server's answer. Web pages, and objects
// under the wrong name, are left to the sink.
func errorFormat(body []byte) string {
	body = bytes.TrimSpace(body)
	has := func(s string) bool { return bytes.Contains(bytes.ToLower(body), []byte(s)) }
	switch {
	case bytes.HasPrefix(body, []byte("{")) && json.Valid(body) && (!has(`"apiversion"`) || has(`"failure"`)):
		return "JSON"
	case bytes.HasPrefix(body, []byte("<")) && !has("<html") && (has("<?xml") || has("<error")):
		return "XML"
	}
	return ""
}

func serverError(body []byte) error {
	detail := "it is a server's error message in " + errorFormat(body)
	if m := errorCode.FindSubmatch(body); m != nil {
		detail += " (" + string(m[1]) + string(m[2]) + ")"
	}
	return &finding.Failure{Cause: finding.Placeholder, Detail: detail + ", saved in place of the archive"}
}
