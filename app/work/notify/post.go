package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strconv"
	"time"

	"simdesk/app/domain/alertchannel"
)

const (
	maxReplyBytes = 16 << 10
	maxRetryAfter = time.Hour
)

// Client sends JSON to the addresses in a reach, and follows no redirect.
type Client struct{ http *http.Client }

// Client returns one that keeps up to so many connections to a receiver open, until it is closed.
func (r Reach) Client(connections int) Client {
	return Client{&http.Client{
		// No proxy, whose address would be checked in place of the receiver's.
		Transport:     &http.Transport{DialContext: r.dialer().DialContext, MaxIdleConnsPerHost: connections},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close ends the client's connections.
func (c Client) Close() { c.http.CloseIdleConnections() }

// post is Client.Post on a connection of its own.
func (r Reach) post(ctx context.Context, url string, header http.Header, body []byte) ([]byte, *alertchannel.Failure) {
	client := r.Client(1)
	defer client.Close()
	return client.Post(ctx, url, header, body)
}

// Post sends JSON once, and returns the start of a successful reply.
func (c Client) Post(ctx context.Context, url string, header http.Header, body []byte) ([]byte, *alertchannel.Failure) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, &alertchannel.Failure{Reason: alertchannel.Unreadable, Final: true}
	}
	maps.Copy(request.Header, header)
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, failureOf(err, alertchannel.Unreachable)
	}
	defer response.Body.Close()

	if status := response.StatusCode; status/100 != 2 {
		failure := &alertchannel.Failure{Reason: alertchannel.HTTPStatus, Code: status, Final: status == http.StatusGone}
		if seconds, err := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32); err == nil {
			failure.Wait = min(time.Duration(seconds)*time.Second, maxRetryAfter)
		}
		return nil, failure
	}
	// A webhook's status is its whole answer, and a robot's reply that broke off fails to parse.
	reply, _ := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	return reply, nil
}

// encode returns the JSON of a value that is made of strings, numbers and times.
func encode[T any](value T) []byte {
	body, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return body
}
