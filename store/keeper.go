package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/realpath"
)

// A Keeper compresses the articles of one run while they are mined, for [Save] to keep beside the
// list. The zero Keeper keeps them all. It must be closed, and is not safe for concurrent use.
type Keeper struct {
	// None keeps no article, not even those kept before.
	None bool
	// Since, as YYYY-MM-DD, leaves out older articles, also those kept before.
	// An undated article is as old as the run that kept it.
	Since string

	// For an update: the list's seal when the run began, and the articles kept so far, if any.
	base    seal
	earlier *articleFile
	forgot  bool

	today   string
	pending []keptArticle
	held    int
	// One block is compressed at a time, into the spool.
	compressing errgroup.Group
	writer      blockWriter
	spool       *os.File
	sizes       []int
}

// Resume prepares an update of the list, and reports whether it has kept articles.
// After [ErrArticlesMissing] the update can go on without them.
func (k *Keeper) Resume(ctx context.Context, list *Store) (found bool, err error) {
	if k.base, err = list.seal(ctx); err != nil || k.base == (seal{}) {
		return false, err
	}
	if k.earlier, err = openArticles(ctx, ArticlesPath(list.path), k.base); err != nil {
		return false, err
	}
	return true, k.earlier.verify(ctx)
}

// InStep is false if the list or its articles come from an older backup than the other.
func (k *Keeper) InStep() bool { return k.earlier == nil || k.earlier.seal == k.base }

// Earlier yields the articles kept so far. The result that is saved must cover them all.
func (k *Keeper) Earlier(ctx context.Context) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		if k.earlier == nil {
			return
		}
		for a, err := range k.earlier.articles(ctx, nil) {
			if err == nil && k.Since != "" {
				k.add(a)
			}
			if !yield(a.Document, err) {
				return
			}
		}
	}
}

// Add keeps a new article.
func (k *Keeper) Add(doc corpus.Document) {
	if k.today == "" {
		k.today = time.Now().Format(time.DateOnly)
	}
	k.add(keptArticle{doc, k.today})
}

func (k *Keeper) add(a keptArticle) {
	if k.None || cmp.Or(a.Date, a.added) < k.Since {
		k.forgot = true
		return
	}
	k.pending = append(k.pending, a)
	if k.held += len(a.Title) + len(a.Text); k.held >= blockBytes {
		k.flush()
	}
}

// flush leaves its error to the next Wait, since a group keeps its first.
func (k *Keeper) flush() {
	articles := k.pending
	k.pending, k.held = nil, 0
	if k.compressing.Wait() != nil || len(articles) == 0 {
		return
	}
	k.compressing.Go(func() (err error) {
		if k.spool == nil {
			if k.spool, err = os.CreateTemp("", "suoxie-articles-"); err != nil {
				return err
			}
			_ = os.Remove(k.spool.Name()) // so that a kill leaves nothing; Windows leaves it to Close
		}
		n, err := k.spool.Write(k.writer.encode(articles))
		k.sizes = append(k.sizes, n)
		return err
	})
}

// Close frees what the keeper holds.
func (k *Keeper) Close() {
	_ = k.compressing.Wait() // Save reports it
	if k.spool != nil {
		k.spool.Close()
		os.Remove(k.spool.Name())
	}
	if k.earlier != nil {
		k.earlier.close()
	}
}

func (k *Keeper) keeps() bool { return k != nil && !k.None }

// attachArticles makes the file at path the schema "kept" of the store's one connection,
// so that a transaction covers both files.
func (s *Store) attachArticles(ctx context.Context, path string) error {
	s.db.SetMaxOpenConns(1)
	resolved, err := realpath.Of(path)
	if err != nil {
		return fail(path, err)
	}
	return fail(path, retry(ctx, func() error {
		_, _ = s.db.ExecContext(ctx, `DETACH kept`) // in case a first try got so far
		_, err := s.db.ExecContext(ctx, `ATTACH ? AS kept; PRAGMA kept.synchronous = EXTRA; PRAGMA kept.secure_delete = off`, resolved)
		if err != nil {
			return err
		}
		var pages int
		if err := s.db.QueryRowContext(ctx, `PRAGMA kept.page_count`).Scan(&pages); err != nil || pages > 0 {
			return err
		}
		// The file then shrinks when articles are forgotten.
		_, err = s.db.ExecContext(ctx, `PRAGMA kept.auto_vacuum = full`)
		return err
	}))
}

// write adds the keeper's blocks to the attached file, and seals it and the list.
func (k *Keeper) write(q querier, list seal) error {
	k.flush()
	if err := k.compressing.Wait(); err != nil {
		return fmt.Errorf("compress the articles: %w", err)
	}
	err := q.exec(fmt.Sprintf(`PRAGMA kept.application_id = %d; PRAGMA kept.user_version = 1;
		CREATE TABLE IF NOT EXISTS kept.companion (id TEXT NOT NULL, stamp TEXT NOT NULL, blocks INTEGER NOT NULL);
		CREATE TABLE IF NOT EXISTS kept.block (id INTEGER PRIMARY KEY, data BLOB NOT NULL)`, articlesApplicationID))
	if err != nil {
		return err
	}
	b := q.batch()
	if k.earlier == nil || k.Since != "" {
		b.exec(`DELETE FROM kept.block`)
	}
	var offset int64
	for _, size := range k.sizes {
		data := make([]byte, size)
		if _, err := k.spool.ReadAt(data, offset); err != nil {
			return errors.Join(err, b.close())
		}
		b.exec(`INSERT INTO kept.block VALUES (NULL, ?)`, data)
		offset += int64(size)
	}
	next := seal{cmp.Or(list.id, rand.Text()), rand.Text()}
	b.exec(`DELETE FROM kept.companion`)
	b.exec(`INSERT INTO kept.companion SELECT ?, ?, count(*) FROM kept.block`, next.id, next.stamp)
	b.exec(`DELETE FROM main.companion`)
	b.exec(`INSERT INTO main.companion VALUES (?, ?)`, next.id, next.stamp)
	return b.close()
}
