package store

import (
	"context"
	"database/sql"
)

// A querier runs the statements of one transaction.
type querier struct {
	ctx  context.Context
	conn *sql.Conn
}

func (q querier) exec(query string, args ...any) error {
	_, err := q.conn.ExecContext(q.ctx, query, args...)
	return err
}

func (q querier) row(query string, args ...any) *sql.Row {
	return q.conn.QueryRowContext(q.ctx, query, args...)
}

// steady returns a context for work done row by row. Given one that can end, the driver starts
// a goroutine for every row, which triples the time; the loops check q.ctx themselves.
func (q querier) steady() context.Context { return context.WithoutCancel(q.ctx) }

// collect returns a query's rows, each scanned into the fields of a T.
func collect[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.conn.QueryContext(q.steady(), query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		if err := q.ctx.Err(); err != nil {
			return nil, err
		}
		var v T
		if err := rows.Scan(fields(&v)...); err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	return all, rows.Err()
}

// fetch is collect in a transaction of its own.
func fetch[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	err = s.read(ctx, func(q querier) error {
		all, err = collect(q, fields, query, args...)
		return err
	})
	return all, err
}

func only[T any](v *T) []any { return []any{v} }

// A batch runs a few statements many times, and keeps the first error for close.
type batch struct {
	q        querier
	prepared map[string]*sql.Stmt
	err      error
}

func (q querier) batch() *batch { return &batch{q: q, prepared: map[string]*sql.Stmt{}} }

// exec returns the number of rows that the statement changed.
func (b *batch) exec(query string, args ...any) (changed int64) {
	if b.err == nil {
		b.err = b.q.ctx.Err()
	}
	if b.err != nil {
		return 0
	}
	stmt := b.prepared[query]
	if stmt == nil {
		if stmt, b.err = b.q.conn.PrepareContext(b.q.ctx, query); b.err != nil {
			return 0
		}
		b.prepared[query] = stmt
	}
	var result sql.Result
	if result, b.err = stmt.ExecContext(b.q.steady(), args...); b.err == nil {
		changed, b.err = result.RowsAffected()
	}
	return changed
}

func (b *batch) close() error {
	for _, stmt := range b.prepared {
		stmt.Close()
	}
	return b.err
}
