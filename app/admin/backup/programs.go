package backup

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"simdesk/app/platform/postgres"
)

// programs lists the installed versions of one of PostgreSQL's programs, oldest first.
type programs func(ctx context.Context, name string) []postgres.Client

// atLeast returns the oldest version that will do. A newer one writes files that fewer hosts can read.
func (installed programs) atLeast(ctx context.Context, name string, major int) (postgres.Client, error) {
	found := "is not installed"
	for _, client := range installed(ctx, name) {
		if client.Major >= major {
			return client, nil
		}
		found = fmt.Sprintf("is of version %d, which is too old", client.Major)
	}
	return postgres.Client{}, missing(name+" "+found, major)
}

func missing(problem string, major int) error {
	return fmt.Errorf("%s: install PostgreSQL's client programs, version %d or later "+
		"(on Debian or Ubuntu, `apt-get install postgresql-client-%[2]d`; elsewhere, put their bin folder on PATH)", problem, major)
}

// run runs one of PostgreSQL's programs, which can then connect to the database.
func (db database) run(ctx context.Context, program postgres.Client, in io.Reader, out io.Writer, args ...string) error {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program.Path, args...)
	cmd.Env = append(os.Environ(), "PGPASSWORD="+db.password)
	cmd.Stdin = in
	cmd.Stdout = out
	cmd.Stderr = &complaint
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s %d: %w\n%s", filepath.Base(program.Path), program.Major, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return nil
}
