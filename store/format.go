package store

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/segment/script"
)

var (
	//go:embed schema.sql
	tables string
	//go:embed views.sql
	views string
	//go:embed format1_upgrade.sql
	format1Upgrade string
	//go:embed format1_disguise.sql
	format1Disguise string
)

func createSchema(q querier) error {
	return q.exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d; %s %s %s`, applicationID, schemaVersion, tables, views, insertFold()))
}

// insertFold lets other programs make keys. No character that folds needs quoting.
func insertFold() string {
	var characters, folded []rune
	for r := range rune(unicode.MaxRune) {
		if to := script.FoldRune(r); to != r {
			characters, folded = append(characters, r), append(folded, to)
		}
	}
	return fmt.Sprintf(`INSERT INTO fold VALUES ('%s', '%s');`, string(characters), string(folded))
}

// upgrade brings a list of format 1 to the current one, as a part of the first write to it.
func upgrade(q querier) error {
	version, disguised, err := formatOf(q)
	if err == nil && disguised {
		err = undisguise(q)
	}
	if err != nil || version != 1 {
		return err
	}
	// Only the views that format 1 came with are dropped: a user may have added some.
	var drop strings.Builder
	for _, name := range regexp.MustCompile(`CREATE VIEW (\w+)`).FindAllStringSubmatch(views, -1) {
		fmt.Fprintf(&drop, "DROP VIEW IF EXISTS %s;\n", name[1])
	}
	missing := strings.NewReplacer("CREATE TABLE", "CREATE TABLE IF NOT EXISTS", "CREATE INDEX", "CREATE INDEX IF NOT EXISTS")
	return q.exec(fmt.Sprintf(`%s %s %s %s %s PRAGMA user_version = %d`, &drop, missing.Replace(tables), format1Upgrade, views, insertFold(), schemaVersion))
}

// disguise lets a connection read a list of format 1 as a current one, without changing the file.
// Temporary views hide the file's tables and views of the same names.
func disguise(q querier) error {
	version, disguised, err := formatOf(q)
	switch {
	case err != nil:
		return err
	case version == 1 && !disguised:
		return q.exec(strings.ReplaceAll(format1Disguise+views, "CREATE VIEW", "CREATE TEMP VIEW") + `PRAGMA temp.user_version = 1`)
	case version != 1 && disguised: // another connection has upgraded the file
		return undisguise(q)
	}
	return nil
}

func undisguise(q querier) error {
	drops, err := collect(q, only[string], `SELECT 'DROP VIEW temp.' || name || ';' FROM temp.sqlite_schema WHERE type = 'view'`)
	if err != nil {
		return err
	}
	return q.exec(strings.Join(drops, "") + `PRAGMA temp.user_version = 0`)
}

func formatOf(q querier) (version int, disguised bool, err error) {
	if err := q.row(`PRAGMA main.user_version`).Scan(&version); err != nil {
		return 0, false, err
	}
	err = q.row(`PRAGMA temp.user_version`).Scan(&disguised)
	return version, disguised, err
}
