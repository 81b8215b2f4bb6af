package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"simdesk/app/platform/postgres"
)

// archive is a backup file, with the installed programs that can restore it.
type archive struct {
	file            io.Reader
	pgRestore, psql postgres.Client
	// schema held SimDesk's tables.
	schema string
}

// ownTable finds a table that only SimDesk has, in what pg_restore --list prints.
var ownTable = regexp.MustCompile(`(?m)^\d+; \d+ \d+ TABLE DATA (.+) card_counts `)

// openArchive chooses the oldest pg_restore that can read the file. That depends on the
// pg_dump that wrote it, and not on the server.
func openArchive(ctx context.Context, installed programs, db database, file io.Reader) (archive, error) {
	candidates := installed(ctx, "pg_restore")
	if len(candidates) == 0 {
		return archive{}, missing("pg_restore is not installed", db.major)
	}
	// The file may be a pipe, so its beginning is kept, for the next reader.
	var (
		beginning bytes.Buffer
		err       error
	)
	for _, pgRestore := range candidates {
		var contents strings.Builder
		fromStart := io.MultiReader(bytes.NewReader(beginning.Bytes()), io.TeeReader(file, &beginning))
		if err = db.run(ctx, pgRestore, fromStart, &contents, "--list"); err != nil {
			continue
		}
		table := ownTable.FindStringSubmatch(contents.String())
		if table == nil {
			return archive{}, errors.New("the file is not a backup of SimDesk")
		}
		// The script may hold commands that an older psql lacks.
		psql, err := installed.atLeast(ctx, "psql", pgRestore.Major)
		return archive{file: io.MultiReader(&beginning, file), pgRestore: pgRestore, psql: psql, schema: table[1]}, err
	}
	return archive{}, fmt.Errorf("the file is damaged, or a newer version of PostgreSQL's client programs made it, and is needed to read it: %w", err)
}

// unpack writes the SQL that the file stands for. It can be called once.
func (a archive) unpack(ctx context.Context, db database, script io.Writer) error {
	return db.run(ctx, a.pgRestore, a.file, script, "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces", "--file=-")
}
