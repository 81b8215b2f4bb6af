package apptest

import (
	"fmt"

	"github.com/uptrace/bun"
)

// The errors that FailWrites can raise, by PostgreSQL's names for them.
const (
	DiskFull = "disk_full"
	AnyError = "raise_exception"
)

// FailWrites has every insert into a table, and every update of it, raise an error until mend is called.
func (w *World) FailWrites(table, condition string) (mend func()) {
	w.T.Helper()
	w.Exec(fmt.Sprintf(`
		create function fail_%[1]s() returns trigger language plpgsql as $$
			begin raise 'no writes to %[1]s' using errcode = '%[2]s'; end $$;
		create trigger fail before insert or update on %[1]s for each row execute function fail_%[1]s()`, table, condition))
	return func() { w.Exec(fmt.Sprintf("drop function fail_%s cascade", table)) }
}

// MakeReadOnly has the database refuse every write, as a standby does. Once
// mend is called new connections can write again, and those that are open cannot.
func (w *World) MakeReadOnly() (mend func()) {
	w.T.Helper()
	name := bun.Ident(w.DB.Pool.Config().ConnConfig.Database)
	w.Exec("alter database ? set default_transaction_read_only = on", name)
	w.DB.Pool.Reset()
	return func() { w.Exec("begin read write; alter database ? reset default_transaction_read_only; commit", name) }
}
