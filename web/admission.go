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

// admission bounds how many requests that take much memory or disk one process works on at once.
type admission struct {
	bodies, exports *semaphore.Weighted
	// An upload goes to disk as it arrives. It takes memory only once it is whole, and is read.
	uploads, uploadsRead *semaphore.Weighted
	// stall is how long a sender may take over each smallBody bytes.
	stall time.Duration
}

func newAdmission() admission {
	return admission{
		bodies: semaphore.NewWeighted(4), exports: semaphore.NewWeighted(4),
		uploads: semaphore.NewWeighted(16), uploadsRead: semaphore.NewWeighted(2),
		stall: 30 * time.Second,
	}
}

// admit runs work with the request's body limited. Where there is no slot for it, the refusal comes at once.
func (a admission) admit(c echo.Context, bodyLimit int64, work func() error) error {
	r := c.Request()
	if r.ContentLength > bodyLimit {
		return &http.MaxBytesError{Limit: bodyLimit}
	}
	if r.ContentLength != 0 {
		body := &limitedBody{ReadCloser: r.Body, slots: a.bodies, stall: a.stall, conn: http.NewResponseController(c.Response().Writer)}
		if isUpload(bodyLimit) {
			body.slots = a.uploads
		}
		defer body.releaseSlot()
		r.Body = http.MaxBytesReader(c.Response().Writer, body, bodyLimit)
	}
	if strings.HasPrefix(r.URL.Path, "/exports/") {
		if !a.exports.TryAcquire(1) {
			return fault.ErrTooMany
		}
		defer a.exports.Release(1)
	}
	return work()
}

// admitForm is admit for the console. It reads the form that was posted, and an upload then waits its turn.
func (a admission) admitForm(c *request, bodyLimit int64, work func() error) error {
	return a.admit(c, bodyLimit, func() error {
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
		if err := c.carryShown(); err != nil {
			return err
		}
		if isUpload(bodyLimit) {
			if err := a.uploadsRead.Acquire(r.Context(), 1); err != nil {
				return err
			}
			defer a.uploadsRead.Release(1)
		}
		return work()
	})
}

func isUpload(bodyLimit int64) bool { return bodyLimit > maxBody }

// limitedBody goes by the bytes that arrive, since a chunked body announces no length.
// It takes a slot once it has outgrown smallBody, and cuts off a sender who stalls.
type limitedBody struct {
	io.ReadCloser
	slots     *semaphore.Weighted
	holdsSlot bool
	read      int64

	conn  *http.ResponseController
	stall time.Duration
	// nextDeadlineAt is the count of bytes at which the sender has earned more time.
	nextDeadlineAt int64
	// err is kept, since a deadline that is set after the body's end would cancel the request.
	err error
}

// Read implements io.Reader.
func (b *limitedBody) Read(into []byte) (n int, err error) {
	if b.err != nil {
		return 0, b.err
	}
	if b.read >= b.nextDeadlineAt {
		b.nextDeadlineAt = b.read + smallBody
		_ = b.conn.SetReadDeadline(time.Now().Add(b.stall)) // Without a connection there is nothing to stall.
	}
	n, b.err = b.ReadCloser.Read(into)
	b.read += int64(n)
	if b.read > smallBody && !b.holdsSlot {
		b.holdsSlot = b.slots.TryAcquire(1)
		if !b.holdsSlot {
			b.err = fault.ErrTooMany
			return 0, b.err
		}
	}
	return n, b.err
}

func (b *limitedBody) releaseSlot() {
	if b.holdsSlot {
		b.slots.Release(1)
	}
}
