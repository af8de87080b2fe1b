package bugzilla

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// wordPattern finds a whiteboard's words, which people separate with spaces,
// commas or brackets.
var wordPattern = regexp.MustCompile(`[^\s,;\[\]]+`)

// keywords returns a bug's real keywords, and the configured words on its whiteboard.
func (t *Tracker) keywords(r record) []string {
	return slices.Concat(r.Keywords, without(t.whiteboardWords(r.Whiteboard), r.Keywords))
}

func (t *Tracker) whiteboardWords(board string) []string {
	words := wordPattern.FindAllString(board, -1)
	return slices.DeleteFunc(slices.Clone(t.project.Bugzilla.Whiteboard), func(k string) bool { return !hasName(words, k) })
}

// AddKeyword implements tracker.Writer.
func (t *Tracker) AddKeyword(ctx context.Context, id, keyword string) error {
	return t.change(ctx, "adding "+keyword+" to", id, func(r record) error {
		if hasName(t.project.Bugzilla.Whiteboard, keyword) {
			return t.editWhiteboard(ctx, r, func(board string) string { return addWord(board, keyword) })
		}
		_, err := t.put(ctx, r, update{Keywords: keywordChange{Add: []string{keyword}}})
		return err
	})
}

// RemoveKeyword implements tracker.Writer. It removes only what the bug has:
// Bugzilla fails on a keyword that was never defined, even to remove it.
func (t *Tracker) RemoveKeyword(ctx context.Context, id, keyword string) error {
	return t.change(ctx, "removing "+keyword+" from", id, func(r record) error {
		if hasName(t.project.Bugzilla.Whiteboard, keyword) {
			if err := t.editWhiteboard(ctx, r, func(board string) string { return removeWord(board, keyword) }); err != nil {
				return err
			}
		}
		if !hasName(r.Keywords, keyword) {
			return nil
		}
		_, err := t.put(ctx, r, update{Keywords: keywordChange{Remove: []string{keyword}}})
		return err
	})
}

// editWhiteboard applies an edit without losing anyone else's. Bugzilla replaces
// the whiteboard whole and detects no collision, but its answer tells what was
// replaced. If that is not what was read, the edit is made again on that text.
func (t *Tracker) editWhiteboard(ctx context.Context, r record, edit func(string) string) error {
	current, wanted := r.Whiteboard, edit(r.Whiteboard)
	for range 4 {
		if wanted == current {
			return nil
		}
		changes, err := t.put(ctx, r, update{Whiteboard: &wanted})
		board, changed := changes["whiteboard"]
		if err != nil || !changed || board.Removed == current {
			return err
		}
		current, wanted = wanted, edit(board.Removed)
	}
	return errors.New("someone else keeps changing the whiteboard; check it against the bug's history")
}

func addWord(board, word string) string {
	if hasName(wordPattern.FindAllString(board, -1), word) {
		return board
	}
	return strings.TrimSpace(board + " " + word)
}

func removeWord(board, word string) string {
	for _, at := range slices.Backward(wordPattern.FindAllStringIndex(board, -1)) {
		if strings.EqualFold(board[at[0]:at[1]], word) {
			board = closeGap(board[:at[0]], board[at[1]:])
		}
	}
	return board
}

// closeGap joins the text around a removed word, without the word's own
// brackets and without the separator that it no longer needs.
func closeGap(before, after string) string {
	const separators = " ,;"
	if strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]") {
		before, after = before[:len(before)-1], after[1:]
	}
	switch next := strings.TrimLeft(after, separators); {
	case next == "" || next[0] == ']':
		return strings.TrimRight(before, separators) + next
	case before == "" || strings.ContainsAny(before[len(before)-1:], separators+"["):
		return before + next
	case next == after && next[0] != '[' && !strings.HasSuffix(before, "]"):
		return before + " " + after
	}
	return before + after
}
