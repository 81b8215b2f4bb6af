package web

import (
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"simdesk/app/platform/fault"
)

// room bounds how many requests that take much memory or disk one process works on at once.
type room struct {
	bodies, exports *semaphore.Weighted
	// An upload goes to disk as it arrives. It takes memory only once it is whole, and is read.
	uploads, uploadsRead *semaphore.Weighted
	// stall is how long a sender may take over each smallBody bytes.
	stall time.Duration
}

func newRoom() room {
	return room{
		bodies: semaphore.NewWeighted(4), exports: semaphore.NewWeighted(4),
		uploads: semaphore.NewWeighted(16), uploadsRead: semaphore.NewWeighted(2),
		stall: 30 * time.Second,
	}
}

// admit runs work with the request's body limited. Where there is no place for it, the refusal comes at once.
func (m room) admit(c echo.Context, bodyLimit int64, work func() error) error {
	r := c.Request()
	if r.ContentLength > bodyLimit {
		return &http.MaxBytesError{Limit: bodyLimit}
	}
	if r.ContentLength != 0 {
		body := &meteredBody{ReadCloser: r.Body, places: m.bodies, stall: m.stall, conn: http.NewResponseController(c.Response().Writer)}
		if isUpload(bodyLimit) {
			body.places = m.uploads
		}
		defer body.leave()
		r.Body = http.MaxBytesReader(c.Response().Writer, body, bodyLimit)
	}
	if strings.HasPrefix(r.URL.Path, "/exports/") {
		if !m.exports.TryAcquire(1) {
			return fault.ErrTooMany
		}
		defer m.exports.Release(1)
	}
	return work()
}

// admitForm is admit for the console. It reads the form that was posted, and an upload then waits its turn.
func (m room) admitForm(c echo.Context, bodyLimit int64, work func() error) error {
	return m.admit(c, bodyLimit, func() error {
		r := c.Request()
		if r.Method != http.MethodPost {
			return work()
		}
		defer func() {
			if r.MultipartForm != nil {
				_ = r.MultipartForm.RemoveAll() // They are in the temporary folder in any case.
			}
		}()
		if err := readForm(r); err != nil {
			return err
		}
		if isUpload(bodyLimit) {
			if err := m.uploadsRead.Acquire(r.Context(), 1); err != nil {
				return err
			}
			defer m.uploadsRead.Release(1)
		}
		return work()
	})
}

func isUpload(bodyLimit int64) bool { return bodyLimit > maxBody }

// meteredBody goes by the bytes that arrive, since a chunked body announces no length.
// It takes a place once it has outgrown smallBody, and cuts off a sender who stalls.
type meteredBody struct {
	io.ReadCloser
	places *semaphore.Weighted
	placed bool
	read   int64

	conn  *http.ResponseController
	stall time.Duration
	// nextDeadlineAt is the count of bytes at which the sender has earned more time.
	nextDeadlineAt int64
	// err is kept, since a deadline that is set after the body's end would cancel the request.
	err error
}

// Read implements io.Reader.
func (b *meteredBody) Read(into []byte) (n int, err error) {
	if b.err != nil {
		return 0, b.err
	}
	if b.read >= b.nextDeadlineAt {
		b.nextDeadlineAt = b.read + smallBody
		_ = b.conn.SetReadDeadline(time.Now().Add(b.stall)) // Without a connection there is nothing to stall.
	}
	n, b.err = b.ReadCloser.Read(into)
	b.read += int64(n)
	if b.read > smallBody && !b.placed {
		if b.placed = b.places.TryAcquire(1); !b.placed {
			b.err = fault.ErrTooMany
			return 0, b.err
		}
	}
	return n, b.err
}

func (b *meteredBody) leave() {
	if b.placed {
		b.places.Release(1)
	}
}
