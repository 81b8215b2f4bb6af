package sheet

import (
	"bufio"
	"encoding/xml"
	"os"
	"strconv"
)

// sharedStrings keeps a workbook's texts in a temporary file, and where each ends in memory.
type sharedStrings struct {
	file *os.File
	ends []uint32
}

func (w *Workbook) loadStrings(part string) (err error) {
	if !w.has(part) {
		return nil
	}
	s := &w.strings
	if s.file, err = os.CreateTemp("", "simdesk-strings-"); err != nil {
		return err
	}
	os.Remove(s.file.Name()) // Where an open file can be removed, not even a kill leaves it behind.
	out := bufio.NewWriterSize(s.file, 64<<10)
	collector := new(textCollector)
	size := 0
	err = w.walk(part, collector, func(xml.StartElement) error { return nil }, func(name string) error {
		if name != "si" {
			return nil
		}
		if len(s.ends) == maxStrings {
			return errUnpacked
		}
		n, err := out.WriteString(collector.take())
		size += n
		s.ends = append(s.ends, uint32(size))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func (s *sharedStrings) at(index string) (string, error) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(s.ends) {
		return "", errDamaged
	}
	var start uint32
	if i > 0 {
		start = s.ends[i-1]
	}
	text := make([]byte, s.ends[i]-start)
	_, err = s.file.ReadAt(text, int64(start))
	return string(text), err
}

func (s *sharedStrings) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
