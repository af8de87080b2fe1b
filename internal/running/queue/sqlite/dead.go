package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A DeadLetter is a job that was given up on.
type DeadLetter struct {
	// Job has only its kind if the message was unreadable, as Error then says.
	Job queue.Job `json:"job"`
	// Error is that of the last attempt.
	Error string    `json:"error"`
	At    time.Time `json:"at"`
}

func (q *Queue) bury(ctx context.Context, d delivery, failure error) error {
	return q.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `insert into dead_letters (queue, body, error) select queue, body, ? from goqite where id = ?`,
			redact.String(failure.Error()), d.ID)
		if err != nil {
			return err
		}
		return d.lane.DeleteTx(ctx, tx, d.ID)
	})
}

// Dead returns the dead letters, oldest first.
func (q *Queue) Dead(ctx context.Context) ([]DeadLetter, error) {
	rows, err := q.db.QueryContext(ctx, `select queue, body, error, died from dead_letters order by rowid`)
	if err != nil {
		return nil, fmt.Errorf("list the dead letters: %w", err)
	}
	defer rows.Close()
	letters := []DeadLetter{}
	for rows.Next() {
		var (
			letter DeadLetter
			body   []byte
			died   int64
		)
		if err := rows.Scan(&letter.Job.Kind, &body, &letter.Error, &died); err != nil {
			return nil, fmt.Errorf("read a dead letter: %w", err)
		}
		if job, err := queue.Decode(body); err == nil {
			letter.Job = job
		}
		letter.At = time.Unix(died, 0).UTC()
		letters = append(letters, letter)
	}
	return letters, rows.Err()
}

// Retry queues every dead letter as a new job, and returns how many there were.
func (q *Queue) Retry(ctx context.Context) (int, error) {
	var moved int64
	err := q.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `insert into goqite (queue, body) select queue, body from dead_letters order by rowid`); err != nil {
			return err
		}
		result, err := tx.ExecContext(ctx, `delete from dead_letters`)
		if err == nil {
			moved, err = result.RowsAffected()
		}
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("retry the dead letters: %w", err)
	}
	return int(moved), nil
}
