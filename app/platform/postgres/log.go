package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const (
	// maxLogBytes is the size past which the log moves to its one older file.
	maxLogBytes   = 10 << 20
	checkLogEvery = time.Second
)

// serverLog is PostgreSQL's output file, opened for one launch.
type serverLog struct {
	*os.File
	start int64
}

func (f folder) openLog() (serverLog, error) {
	file, err := os.OpenFile(f.logPath(), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return serverLog{}, err
	}
	start, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		file.Close()
	}
	return serverLog{File: file, start: start}, err
}

// added returns the beginning of what this launch wrote.
func (l serverLog) added() []byte {
	text, _ := io.ReadAll(io.NewSectionReader(l, l.start, 4096))
	return bytes.TrimSpace(text)
}

// keepLogShort rotates the log until ctx ends. A failure that lasts is reported once.
func (s *Server) keepLogShort(ctx context.Context) {
	failing := false
	for ticks := time.Tick(checkLogEvery); ; {
		err := s.folder.rotateLog()
		if err != nil && !failing {
			s.log.Warn("rotating PostgreSQL's log failed", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

// rotateLog copies the end of a long log to the older file, and empties it. Renaming would not do,
// since every PostgreSQL process keeps the file open. Through a pipe, they would hang with this process.
func (f folder) rotateLog() error {
	current, err := os.OpenFile(f.logPath(), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer current.Close()
	size, err := current.Seek(0, io.SeekEnd)
	if err != nil || size <= maxLogBytes {
		return err
	}
	// The margin keeps the whole of a log that has only just passed the limit.
	if _, err := current.Seek(max(0, size-2*maxLogBytes), io.SeekStart); err != nil {
		return err
	}
	older, err := os.OpenFile(f.olderLogPath(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err := io.Copy(older, current); err != nil {
		return errors.Join(fmt.Errorf("copy %s: %w", f.logPath(), err), older.Close())
	}
	return errors.Join(current.Truncate(0), older.Close())
}
