package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/store"
	"simdesk/app/work/importer"
	"simdesk/views/i18n"
	"simdesk/views/imports"
)

const (
	// progressInterval is how often a long import says how far it has got.
	progressInterval = 2 * time.Second
	lookInterval     = 200 * time.Millisecond
)

type importCommand struct {
	databaseFlags
	Kind     importer.Kind `arg:"" env:"-" enum:"cards,packages" help:"cards, or packages that are already sold."`
	File     string        `arg:"" env:"-" help:"A CSV, tab-separated or XLSX file."`
	Check    bool          `xor:"trial" help:"Only read the file, with no database. Good rows are printed as JSON lines."`
	Preview  bool          `xor:"trial" help:"Only say what the file would do to the database."`
	Encoding string        `default:"utf-8" placeholder:"NAME" help:"utf-8 (the default) or gb18030. A byte-order mark overrides it."`
	Account  string        `placeholder:"CODE" help:"The carrier account of new cards whose rows name none."`
}

func (c *importCommand) Run(ctx context.Context, log *slog.Logger) error {
	encoding, err := sheet.ParseEncoding(c.Encoding)
	if err != nil {
		return err
	}
	opened, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", c.File)
	}
	file := sheet.File{ReaderAt: opened, Size: info.Size(), Encoding: encoding}
	if c.Check {
		return c.check(ctx, file)
	}
	return c.withDatabase(ctx, log, func(db *store.DB) error {
		return c.load(ctx, &importer.Importer{DB: db, Engine: engine.New(db, log), Log: log}, file)
	})
}

func (c *importCommand) check(ctx context.Context, file sheet.File) error {
	zone, err := time.LoadLocation(cmp.Or(c.Zone, install.DefaultZone))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	var bad int64
	notes, err := importer.Read(c.Kind, file, clock.Wall{Zone: zone}.Now(), func(row *importer.Row) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case row.Problem != nil:
			bad++
			return printProblem(row)
		case row.Card != nil:
			return lines.Encode(row.Card)
		default:
			return lines.Encode(row.Sale)
		}
	})
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	printNotes(notes)
	return badRows(bad)
}

func (c *importCommand) load(ctx context.Context, im *importer.Importer, file sheet.File) error {
	made, err := im.Preview(ctx, commandLineActor, importer.Upload{Kind: c.Kind, Name: c.File, File: file, Account: c.Account})
	if err != nil {
		return err
	}
	printNotes(made.Notes)
	for _, figure := range imports.Figures(i18n.English, made) {
		fmt.Printf("%s: %d\n", figure.Label, figure.Count)
	}
	if c.Preview {
		fmt.Printf("Nothing was written. The preview is at /imports/%d in the console.\n", made.ID)
	} else if made, err = write(ctx, im, made.ID); err != nil {
		return err
	}
	if err := importer.EachBadRow(ctx, im.DB, made.ID, printProblem); err != nil {
		return err
	}
	if made.Batch != nil && made.Batch.WasCancelled() {
		return errors.New("the import was cancelled in the console")
	}
	return badRows(made.Size(importer.BadRows))
}

// write confirms an import and works on it, beside any workers, until it is finished.
func write(ctx context.Context, im *importer.Importer, id int64) (made *importer.Import, err error) {
	if err := im.Confirm(ctx, commandLineActor, id); err != nil {
		return nil, err
	}
	var finished atomic.Bool
	work := func(ctx context.Context) error {
		for !finished.Load() {
			more, err := im.Step(ctx)
			if err != nil {
				return err
			}
			if !more {
				time.Sleep(lookInterval) // Others have the last parts, and may yet die.
			}
		}
		return nil
	}
	watch := func(ctx context.Context) (err error) {
		for said := time.Now(); !finished.Load(); time.Sleep(lookInterval) {
			if made, err = importer.Find(ctx, im.DB, id); err != nil {
				return err
			}
			if finished.Store(made.Batch.Finished()); finished.Load() || time.Since(said) > progressInterval {
				said = time.Now()
				fmt.Printf("%d of %d rows done\n", made.Batch.Done(), made.Batch.Total)
			}
		}
		return nil
	}
	err = runAll(ctx, append(slices.Repeat([]func(context.Context) error{work}, app.Overlap), watch)...)
	return made, err
}

func printProblem(row *importer.Row) error {
	_, err := fmt.Fprintln(os.Stderr, imports.Problem(i18n.English, row))
	return err
}

func printNotes(notes importer.Notes) {
	for _, sentence := range imports.Notes(i18n.English, notes) {
		fmt.Fprintln(os.Stderr, sentence)
	}
}

func badRows(n int64) error {
	if n == 0 {
		return nil
	}
	return errors.New(i18n.English.T("imports.bad_count", n))
}
