// Package standin models a bug tracker in memory, for tests and the demo. Its
// subpackages serve one World as Jira, GitHub or Bugzilla, so a story is written
// once and run against the real client of each:
//
//	w := standin.NewWorld(start)
//	alice := w.Person("alice")
//	n := alice.File(standin.Bug{Title: "The update is stuck"})
//	w.Advance(31 * 24 * time.Hour)
//	alice.Comment(n, "Still stuck.")
//	priority := w.Bug(n).Priority
//
// Naming a bug or comment that was never made is a mistake in the story, and panics.
package standin

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// Bot is the login of the account that Dejabug uses.
	Bot = "dejabug"
	// Triagers is the group whose members may run commands.
	Triagers = "triagers"
	// FirstNumber is the number of a World's first bug. The rest count up from it.
	FirstNumber = 101
)

// A World holds bugs, accounts and a clock. It is safe for concurrent use.
type World struct {
	mu       sync.Mutex
	clock    func() time.Time
	ahead    time.Duration
	tick     time.Duration
	bugs     []*Bug
	accounts map[string]Account
	lastID   int
	writes   []Event
	watchers []func(Event)
	faults   []Fault
	late     []func()
	requests int
}

// An Account is what a tracker knows about a person.
type Account struct {
	Login  string
	Robot  bool
	Groups []string
}

// NewWorld returns a World whose clock stands at start. It moves only with
// Advance, and by a second with each act, so that even a tracker with a coarse
// clock shows acts in their order.
func NewWorld(start time.Time) *World {
	w := NewLiveWorld(func() time.Time { return start })
	w.tick = time.Second
	return w
}

// NewLiveWorld returns a World that follows a clock, such as time.Now.
func NewLiveWorld(clock func() time.Time) *World {
	return &World{clock: clock, accounts: map[string]Account{}, lastID: 5000}
}

// Now returns the World's time.
func (w *World) Now() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.now()
}

func (w *World) now() time.Time { return w.clock().Add(w.ahead).UTC() }

// Advance moves the World's time forward.
func (w *World) Advance(d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ahead += d
}

// AtOnce runs acts without the second that each would take.
func (w *World) AtOnce(acts func()) {
	defer w.swapTick(w.swapTick(0))
	acts()
}

func (w *World) swapTick(tick time.Duration) time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tick, tick = tick, w.tick
	return tick
}

// Person returns the person with a login. Every login exists.
func (w *World) Person(login string) Person { return Person{Login: login, world: w} }

// Triager returns a person who may run commands.
func (w *World) Triager(login string) Person {
	w.Grant(login, Triagers)
	return w.Person(login)
}

// Robot returns an account that is automated, on trackers that can say so.
func (w *World) Robot(login string) Person {
	w.editAccount(login, func(a *Account) { a.Robot = true })
	return w.Person(login)
}

// Grant adds a person to a group.
func (w *World) Grant(login, group string) {
	w.editAccount(login, func(a *Account) { a.Groups = append(without(a.Groups, group), group) })
}

// Revoke takes a person out of a group.
func (w *World) Revoke(login, group string) {
	w.editAccount(login, func(a *Account) { a.Groups = without(a.Groups, group) })
}

func (w *World) editAccount(login string, edit func(*Account)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	a := w.accounts[login]
	edit(&a)
	w.accounts[login] = a
}

// Account returns what is known about a login.
func (w *World) Account(login string) Account {
	w.mu.Lock()
	defer w.mu.Unlock()
	a := w.accounts[login]
	return Account{Login: login, Robot: a.Robot, Groups: slices.Clone(a.Groups)}
}

// Bug returns a snapshot of a bug, even of one that is deleted or hidden.
func (w *World) Bug(number int) Bug {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.bug(number).clone()
}

func (w *World) bug(number int) *Bug {
	if !w.filed(number) {
		panic(fmt.Sprintf("standin: bug %d was never filed", number))
	}
	return w.bugs[number-FirstNumber]
}

func (w *World) filed(number int) bool {
	return number >= FirstNumber && number < FirstNumber+len(w.bugs)
}

// Find returns a snapshot of a bug, even of one that is deleted or hidden, and
// whether it was ever filed.
func (w *World) Find(number int) (Bug, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.filed(number) {
		return Bug{}, false
	}
	return w.bug(number).clone(), true
}

// Bugs returns snapshots of the bugs that the bot can see, in order of number.
func (w *World) Bugs() []Bug { return w.Select(func(Bug) bool { return true }) }

// Select is Bugs, for those that pass a test. The test must not use the World.
func (w *World) Select(test func(Bug) bool) []Bug {
	w.mu.Lock()
	defer w.mu.Unlock()
	var bugs []Bug
	for _, b := range w.bugs {
		if b.Visible() && test(*b) {
			bugs = append(bugs, b.clone())
		}
	}
	return bugs
}

// Components lists some that every World has, and those of its bugs.
func (w *World) Components() []string {
	all := []string{"Etcd", "Networking / DNS", "Networking / router", "Unknown", "kube-apiserver"}
	for _, b := range w.Bugs() {
		all = append(all, b.Component)
	}
	slices.Sort(all)
	return without(slices.Compact(all), "")
}

// Writes lists the bot's acts, including those that changed nothing.
func (w *World) Writes() []Event {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.writes)
}

// Watch calls f after each later act that changes a bug, before the act returns.
func (w *World) Watch(f func(Event)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.watchers = append(w.watchers, f)
}

// act makes one change to a bug. The function fills in the event, and reports
// whether anything changed.
func (w *World) act(e Event, change func(*Bug, *Event) bool) Event {
	for _, f := range w.apply(&e, change) {
		f(e)
	}
	return e
}

func (w *World) apply(e *Event, change func(*Bug, *Event) bool) (watchers []func(Event)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if e.Kind == Filed {
		e.Bug = FirstNumber + len(w.bugs)
		w.bugs = append(w.bugs, &Bug{})
	}
	b := w.bug(e.Bug)
	w.ahead += w.tick
	e.At = w.now()
	if change(b, e) {
		b.Updated = e.At
		b.History = append(b.History, e.Changes...)
		watchers = w.watchers
	}
	if e.By == Bot {
		w.writes = append(w.writes, *e)
	}
	return watchers
}

func (w *World) nextID() int {
	w.lastID++
	return w.lastID
}

func without(list []string, item string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool { return s == item })
}
