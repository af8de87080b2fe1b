package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"iter"

	"github.com/dejabug/dejabug/internal/running/store"
)

// pageSize is how many items List reads at a time. It holds no connection
// between pages, so its caller can use the table and take its time.
const pageSize = 256

type table struct{ *DB }

func (t table) Get(ctx context.Context, key store.Key) (store.Item, error) {
	item := store.Item{Key: key}
	err := t.readers.QueryRowContext(ctx, `select version, value from items where partition = ? and name = ?`,
		key.Partition, key.Name).Scan(&item.Version, &item.Value)
	if errors.Is(err, sql.ErrNoRows) {
		err = store.ErrNotFound
	}
	return item, err
}

func (t table) Put(ctx context.Context, key store.Key, value []byte) error {
	_, err := t.write(ctx, `insert or replace into items values (?, ?, ?, ?)`, key, value)
	return err
}

func (t table) Swap(ctx context.Context, item store.Item) (int64, error) {
	if item.Version == 0 {
		return t.write(ctx, `insert into items values (?, ?, ?, ?) on conflict do nothing`, item.Key, item.Value)
	}
	return t.write(ctx, `update items set version = ?3, value = ?4 where partition = ?1 and name = ?2 and version = ?5`,
		item.Key, item.Value, item.Version)
}

// write runs a statement whose first four parameters are an item's columns.
func (t table) write(ctx context.Context, statement string, key store.Key, value []byte, more ...any) (int64, error) {
	next, err := store.Next(key, value)
	if err != nil {
		return 0, err
	}
	result, err := t.writer.ExecContext(ctx, statement, append([]any{key.Partition, key.Name, next.Version, value}, more...)...)
	if err != nil {
		return 0, err
	}
	written, err := result.RowsAffected()
	if err == nil && written == 0 {
		return 0, store.ErrConflict
	}
	return next.Version, err
}

func (t table) Delete(ctx context.Context, key store.Key) error {
	_, err := t.writer.ExecContext(ctx, `delete from items where partition = ? and name = ?`, key.Partition, key.Name)
	return err
}

func (t table) List(ctx context.Context, partition string) iter.Seq2[store.Item, error] {
	return func(yield func(store.Item, error) bool) {
		for after := (store.Key{Partition: partition}); ; {
			items, err := t.page(ctx, after)
			if err != nil {
				yield(store.Item{}, err)
				return
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
				after = item.Key
			}
			if len(items) < pageSize {
				return
			}
		}
	}
}

func (t table) page(ctx context.Context, after store.Key) ([]store.Item, error) {
	rows, err := t.readers.QueryContext(ctx,
		`select name, version, value from items where partition = ? and name > ? order by name limit ?`,
		after.Partition, after.Name, pageSize)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var items []store.Item
	for rows.Next() {
		item := store.Item{Key: after}
		if err := rows.Scan(&item.Key.Name, &item.Version, &item.Value); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}
