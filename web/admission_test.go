package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	uploadStart = "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\n"
	uploadEnd   = "\r\n--edge--\r\n"
	uploadSize  = 4 * smallBody
)

// serveUploads runs work on each upload that is admitted.
func serveUploads(t *testing.T, a admission, work func(echo.Context) error) (address string) {
	e := echo.New()
	e.POST("/", func(c echo.Context) error {
		return a.admitForm(&request{Context: c}, 2*maxBody, func() error { return work(c) })
	})
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// sendUpload sends so many bytes of a file of uploadSize, and returns a function that waits for the answer.
func sendUpload(t *testing.T, address string, bytes int) (status func() int) {
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	text := fmt.Sprintf("POST / HTTP/1.1\r\nHost: simdesk\r\nContent-Type: multipart/form-data; boundary=edge\r\nContent-Length: %d\r\n\r\n",
		len(uploadStart)+uploadSize+len(uploadEnd)) + uploadStart + strings.Repeat("x", bytes)
	if bytes == uploadSize {
		text += uploadEnd
	}
	_, err = io.WriteString(conn, text)
	require.NoError(t, err)
	return func() int {
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return response.StatusCode
	}
}

func TestStalledUploadsBlockNoOther(t *testing.T) {
	t.Parallel()
	a := newAdmission()
	address := serveUploads(t, a, func(echo.Context) error { return nil })
	for range 4 {
		sendUpload(t, address, uploadSize/2)
	}
	require.Eventually(t, func() bool {
		threeOrFewer := a.uploads.TryAcquire(13)
		if threeOrFewer {
			a.uploads.Release(13)
		}
		return !threeOrFewer
	}, time.Minute, 10*time.Millisecond)
	assert.Equal(t, http.StatusOK, sendUpload(t, address, uploadSize)())
}

func TestAStalledSenderIsCutOffAndSlowWorkIsNot(t *testing.T) {
	t.Parallel()
	a := newAdmission()
	a.stall = 500 * time.Millisecond
	working, finish := make(chan struct{}), make(chan struct{})
	address := serveUploads(t, a, func(c echo.Context) error {
		close(working)
		<-finish
		return c.Request().Context().Err()
	})
	whole := sendUpload(t, address, uploadSize)
	<-working
	assert.Equal(t, http.StatusBadRequest, sendUpload(t, address, uploadSize/2)())
	close(finish)
	assert.Equal(t, http.StatusOK, whole())
	assert.True(t, a.uploads.TryAcquire(16), "every slot is free again")
}

func TestAThirdWholeUploadWaitsItsTurn(t *testing.T) {
	t.Parallel()
	a := newAdmission()
	working, finish := make(chan struct{}, 3), make(chan struct{})
	address := serveUploads(t, a, func(echo.Context) error {
		working <- struct{}{}
		<-finish
		return nil
	})
	var answers []func() int
	for range 3 {
		answers = append(answers, sendUpload(t, address, uploadSize))
	}
	<-working
	<-working
	assert.False(t, a.uploadsRead.TryAcquire(1))
	assert.Empty(t, working)
	close(finish)
	for _, status := range answers {
		assert.Equal(t, http.StatusOK, status())
	}
}
