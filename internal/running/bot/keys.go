package bot

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// These names are the layout of the store. Stored data depends on each of them.

func (p *project) stateKey(id string) store.Key {
	return store.Key{Partition: "bugs/" + p.Name, Name: id}
}

func (p *project) journalKey(id string, seq int) store.Key {
	return store.Key{Partition: "journal/" + p.Name + "/" + id, Name: fmt.Sprintf("%08d", seq)}
}

func (p *project) activityKey(id string) store.Key {
	return store.Key{Partition: "activity/" + p.Name, Name: id}
}

func (p *project) groupKey(key string) store.Key {
	return store.Key{Partition: "groups/" + p.Name, Name: key}
}

func (p *project) quotableKey(readers string) store.Key {
	return store.Key{Partition: "quotable/" + p.Name, Name: readers}
}

func (p *project) groupChangeKey(key string) store.Key {
	return store.Key{Partition: "group-changes/" + p.Name, Name: key}
}

func (p *project) memberKey(group, id string) store.Key {
	return store.Key{Partition: "members/" + p.Name + "/" + group, Name: id}
}

func (p *project) requestsKey(id string) store.Key {
	return store.Key{Partition: "requests/" + p.Name, Name: id}
}

func (p *project) refusalKey(id string) store.Key {
	return store.Key{Partition: "refusals/" + p.Name, Name: id}
}

func (p *project) nightKey() store.Key { return store.Key{Partition: "sweeps", Name: p.Name} }

func (p *project) upgradeKey() store.Key { return store.Key{Partition: "upgrades", Name: p.Name} }

func (p *project) auditKey() store.Key { return store.Key{Partition: "audits", Name: p.Name} }

func (p *project) digestKey() store.Key { return store.Key{Partition: "digests", Name: p.Name} }

func (p *project) reviewKey() store.Key { return store.Key{Partition: "reviews", Name: p.Name} }

// mentionsKey is by tracker, since one project's reports can name another's bugs.
func (p *project) mentionsKey(id string) store.Key {
	return store.Key{Partition: "mentions/" + strings.TrimRight(p.site(), "/"), Name: id}
}

func (p *project) mentionKey(id string, by bug.Ref) store.Key {
	return store.Key{Partition: "mentioned/" + strings.TrimRight(p.site(), "/") + "/" + id, Name: by.String()}
}

func (p *project) pollKey() store.Key { return store.Key{Partition: "polls", Name: p.Name} }

// sightingKey is by URL, since two projects can share a tracker.
func sightingKey(bugURL string) store.Key { return store.Key{Partition: "sightings", Name: bugURL} }

func (p *project) scanName(id, source string) string {
	return store.Scans + p.Name + "/" + url.QueryEscape(id) + "/" + source
}

// notesName expires as a scan does. It is kept apart, since a look may write nothing else there.
func (p *project) notesName(id string) string {
	return store.Scans + "_notes/" + p.Name + "/" + url.QueryEscape(id)
}
