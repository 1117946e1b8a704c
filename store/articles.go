package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/realpath"
)

const (
	// ArticlesSuffix is what the file of a list's kept articles adds to the list's name.
	ArticlesSuffix = ".articles"

	articlesApplicationID = 0x53755841 // "SuXA"
)

// ArticlesPath returns where the list at path keeps its articles: beside the list itself, not a link to it.
func ArticlesPath(path string) string {
	if _, err := os.Readlink(path); err == nil {
		if target, err := realpath.Of(path); err == nil {
			path = target
		}
	}
	return path + ArticlesSuffix
}

// A seal stands in both a list and its file of articles. The id lasts as long as that file,
// and every run that keeps articles gives both a new stamp. The zero seal means none are kept.
type seal struct{ id, stamp string }

func sealOf(q querier) (seal, error) {
	seals, err := collect(q, func(s *seal) []any { return []any{&s.id, &s.stamp} }, `SELECT id, stamp FROM companion`)
	return cmp.Or(seals...), err
}

func (s *Store) seal(ctx context.Context) (own seal, err error) {
	err = s.read(ctx, func(q querier) error {
		own, err = sealOf(q)
		return err
	})
	return own, err
}

// An articleFile is a list's kept articles, open for reading.
type articleFile struct {
	file *Store
	seal seal
}

// openArticles opens the file at path if it belongs to the list with the given seal.
func openArticles(ctx context.Context, path string, list seal) (*articleFile, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Size() == 0:
		return nil, fail(path, ErrArticlesMissing)
	case err != nil:
		return nil, fail(path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, fail(path, ErrArticlesDamaged)
	}
	db, err := connect(path, "mode=rw")
	if err != nil {
		return nil, fail(path, err)
	}
	a := &articleFile{file: &Store{path: path, db: db}}
	err = a.read(ctx, func(q querier) error {
		var id, objects int64
		err := q.row(`SELECT application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id`).Scan(&id, &objects)
		switch {
		case err != nil:
			return err
		case objects == 0: // a run that would have filled it was killed
			return ErrArticlesMissing
		case id != articlesApplicationID:
			return ErrArticlesForeign
		}
		if a.seal, err = sealOf(q); err == nil && a.seal.id != list.id {
			return ErrArticlesForeign
		}
		return err
	})
	if err != nil {
		a.close()
		return nil, err
	}
	return a, nil
}

func (a *articleFile) close() { a.file.Close() }

func (a *articleFile) read(ctx context.Context, f func(querier) error) error {
	err := a.file.transact(ctx, `BEGIN; PRAGMA schema_version`, f)
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrNotAList) {
		return fail(a.file.path, ErrArticlesDamaged)
	}
	return err
}

// verify checks the file's pages. The text has checksums of its own.
func (a *articleFile) verify(ctx context.Context) error { return a.read(ctx, quickCheck) }

// articles reads each block in a transaction of its own, so that a slow reader holds up no writer.
func (a *articleFile) articles(ctx context.Context, forms []string) iter.Seq2[keptArticle, error] {
	return func(yield func(keptArticle, error) bool) {
		for id, blocks := 1, 1; id <= blocks; id++ {
			var data []byte
			err := a.read(ctx, func(q querier) error {
				var stamp string
				err := q.row(`SELECT stamp, blocks, (SELECT data FROM block WHERE id = ?) FROM companion`, id).Scan(&stamp, &blocks, &data)
				if err == nil && stamp != a.seal.stamp {
					return ErrChanged
				}
				return err
			})
			var articles []keptArticle
			if err == nil && blocks > 0 {
				articles, err = decodeBlock(data, forms)
			}
			if err != nil {
				yield(keptArticle{}, fail(a.file.path, err))
				return
			}
			for _, article := range articles {
				if !yield(article, nil) {
					return
				}
			}
		}
	}
}

// Articles yields the kept articles, in the order in which they were read. Given forms, it yields
// those whose title or text holds any of them, in either script and either letter case.
// If there are none to read, the error is [ErrNoArticles] or one that says why.
func (s *Store) Articles(ctx context.Context, forms ...string) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		own, err := s.seal(ctx)
		if err == nil && own == (seal{}) {
			err = fail(s.path, ErrNoArticles)
		}
		var file *articleFile
		if err == nil {
			file, err = openArticles(ctx, ArticlesPath(s.path), own)
		}
		if err != nil {
			yield(corpus.Document{}, err)
			return
		}
		defer file.close()
		for a, err := range file.articles(ctx, forms) {
			if !yield(a.Document, err) {
				return
			}
		}
	}
}

// StrayArticles returns why the file of articles beside the list at path is of no use to it,
// which need not exist yet. It returns nil if the file is the list's own, or if there is none.
func StrayArticles(ctx context.Context, path string) error {
	var own seal
	list, err := Open(ctx, path)
	if err == nil {
		defer list.Close()
		own, err = list.seal(ctx)
	}
	if err != nil && !errors.Is(err, ErrNoList) {
		return err
	}
	file, err := openArticles(ctx, ArticlesPath(path), own)
	if err == nil {
		defer file.close()
		err = file.verify(ctx)
	}
	if errors.Is(err, ErrArticlesMissing) {
		return nil
	}
	return err
}

// IsStray reports whether err says that a file of articles is damaged or another list's.
func IsStray(err error) bool {
	return errors.Is(err, ErrArticlesForeign) || errors.Is(err, ErrArticlesDamaged)
}

// AsidePath returns the free name to which a run moves a file of articles that it cannot use.
func AsidePath(articles string) string {
	exists := func(path string) bool { _, err := os.Lstat(path); return err == nil }
	aside := articles + ".old"
	for n := 2; exists(aside) || exists(aside+"-journal"); n++ {
		aside = fmt.Sprint(articles, ".old", n)
	}
	return aside
}

// setAside moves a file of articles out of the way, with the journal that SQLite would else play
// back into the next file of that name.
func setAside(path string) error {
	aside := AsidePath(path)
	for _, journal := range []string{"", "-journal"} {
		if err := os.Rename(path+journal, aside+journal); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fail(path, fmt.Errorf("cannot move it aside: %w", errors.Unwrap(err)))
		}
	}
	return nil
}
