package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strings"
	"time"

	"simdesk/app/platform/fault"
)

// Workbooks are read here and not by excelize, whose streaming reader cannot
// tell a number from text, passes over damage, and keeps 40 bytes for each shared string.

// maxIndexBytes bounds the archive's directory, and each part that is decoded whole.
const maxIndexBytes = 16 << 20

var errDamaged = fault.Invalid("file", "error.workbook_damaged")

// Workbook is what a table's cells need from the rest of an XLSX file.
type Workbook struct {
	// Merges are the blocks of cells that span rows, known once Each has finished.
	Merges []Merge

	parts    map[string]*zip.File
	date1904 bool
	// formatted says of each style whether it shows a number as other than its digits.
	formatted []bool
	strings   sharedStrings
	// lastRow is where the sheet last scanned claims to end.
	lastRow int
}

// Merge is a block of cells of which only the first has a value. Columns count from 0.
type Merge struct {
	Name                              string
	FirstColumn, LastColumn, LastLine int
}

// Time returns what the clocks show at a serial number, as a time in UTC.
func (w *Workbook) Time(serial float64) time.Time {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if w.date1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	days, part := math.Modf(serial)
	// The last half second of a day stays in it.
	return epoch.AddDate(0, 0, int(days)).Add(time.Duration(min(math.Round(part*86400), 86399)) * time.Second)
}

type worksheet struct{ name, part string }

func openWorkbook(file File, score HeaderScore) (*Table, error) {
	w := new(Workbook)
	t, err := w.table(file, score)
	if err != nil {
		w.strings.close()
		return nil, err
	}
	return t, nil
}

// table finds the one visible sheet that has a header.
func (w *Workbook) table(file File, score HeaderScore) (found *Table, err error) {
	if err := w.unzip(file); err != nil {
		return nil, err
	}
	sheets, err := w.load()
	if err != nil {
		return nil, err
	}
	var name string
	var claimedRows int
	for _, sheet := range sheets {
		t, err := findHeader(func(visit func(Row) error) error { return w.scan(sheet.part, visit) }, score)
		switch {
		case err != nil:
			return nil, err
		case t == nil:
		case found == nil || len(found.First) == 0:
			t.Workbook = w
			found = t
			name = sheet.name
			claimedRows = w.lastRow - t.Header.Line
		case len(t.First) > 0:
			return nil, fault.Invalid("file", "error.workbook_sheets", name, sheet.name)
		}
	}
	if found == nil {
		return nil, ErrNoHeader
	}
	if claimedRows > MaxRows {
		err = found.checkAllRows()
	}
	return found, err
}

// unzip trusts the stated sizes, since package zip reads no part past its own.
func (w *Workbook) unzip(file File) error {
	directory := &limitedFile{ReaderAt: file, left: maxIndexBytes}
	archive, err := zip.NewReader(directory, file.Size)
	if err != nil {
		return errDamaged
	}
	directory.left = math.MaxInt64
	w.parts = make(map[string]*zip.File)
	bytesLeft := uint64(MaxUnpackedBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > bytesLeft {
			return errUnpacked
		}
		bytesLeft -= part.UncompressedSize64
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return nil
}

// limitedFile fails once more than so many bytes have been read from it.
type limitedFile struct {
	io.ReaderAt
	left int64
}

func (f *limitedFile) ReadAt(p []byte, offset int64) (int, error) {
	f.left -= int64(len(p))
	if f.left < 0 {
		return 0, errDamaged
	}
	return f.ReaderAt.ReadAt(p, offset)
}

// load reads what the sheets share, and lists the visible ones.
func (w *Workbook) load() (sheets []worksheet, err error) {
	var book struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := errors.Join(w.decode("xl/workbook.xml", &book), w.decode("xl/_rels/workbook.xml.rels", &links)); err != nil {
		return nil, errDamaged
	}
	w.date1904 = book.Properties.Date1904

	byID := make(map[string]string)
	byType := make(map[string]string)
	for _, link := range links.All {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		byID[link.ID] = part
		byType[path.Base(link.Type)] = part
	}
	for _, sheet := range book.Sheets {
		if sheet.State == "" || sheet.State == "visible" {
			sheets = append(sheets, worksheet{sheet.Name, byID[sheet.ID]})
			delete(byID, sheet.ID)
		}
	}
	if err := w.loadStyles(byType["styles"]); err != nil {
		return nil, err
	}
	return sheets, w.loadStrings(byType["sharedStrings"])
}

// formatLanguage is how LibreOffice starts a format that is not in its own language, as in [$-804]General.
var formatLanguage = regexp.MustCompile(`^\[\$-[0-9A-Fa-f]{3,4}\]`)

func (w *Workbook) loadStyles(part string) error {
	if !w.has(part) {
		return nil
	}
	var styles struct {
		Formats []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Cells []struct {
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	if err := w.decode(part, &styles); err != nil {
		return errDamaged
	}
	plain := map[int]bool{0: true, 1: true, textFormat: true}
	for _, format := range styles.Formats {
		code, _, _ := strings.Cut(format.Code, "_") // What follows is padding, as in 0_);[Red](0).
		code = formatLanguage.ReplaceAllString(code, "")
		plain[format.ID] = code == "0" || code == "@" || strings.EqualFold(code, "General")
	}
	for _, cell := range styles.Cells {
		w.formatted = append(w.formatted, !plain[cell.Format])
	}
	return nil
}

func (w *Workbook) has(part string) bool { return w.parts[strings.ToLower(part)] != nil }

func (w *Workbook) open(part string) (io.ReadCloser, error) {
	if !w.has(part) {
		return nil, fs.ErrNotExist
	}
	return w.parts[strings.ToLower(part)].Open()
}

func (w *Workbook) decode(part string, into any) error {
	contents, err := w.open(part)
	if err != nil {
		return err
	}
	defer contents.Close()
	return xml.NewDecoder(io.LimitReader(contents, maxIndexBytes)).Decode(into)
}
