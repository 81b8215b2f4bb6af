package webhooks

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/work/notify"
)

const (
	// inFlight is how many messages a receiver is sent at once.
	inFlight = 16
	// attemptTimeout is the least that Standard Webhooks recommends.
	attemptTimeout = 15 * time.Second
	// A round starts messages for startWindow, and ends by roundTimeout.
	startWindow  = 3 * time.Second
	roundTimeout = startWindow + attemptTimeout + 2*time.Second
)

// message is a delivery that is ready to go.
type message struct {
	*webhook.Delivery
	subjectID int64
	body      []byte
	// failure is the outcome of this attempt.
	failure *alertchannel.Failure
}

func encodeBody(eventType oplog.Type, at time.Time, data json.RawMessage) ([]byte, error) {
	body, err := json.Marshal(struct {
		Type      oplog.Type      `json:"type"`
		Timestamp time.Time       `json:"timestamp"`
		Data      json.RawMessage `json:"data"`
	}{eventType, at, data})
	if err != nil {
		return nil, fmt.Errorf("encode a message of type %s: %w", eventType, err)
	}
	return body, nil
}

// sendInOrder tries the first of the messages, and returns those. It starts no more once its time is up,
// or the receiver seems down or asks for a pause. Those about one card, device or pool go one after another.
func (s *Sender) sendInOrder(ctx context.Context, login credentials, messages []*message) (tried []*message) {
	ctx, cancel := context.WithTimeout(ctx, roundTimeout)
	defer cancel()
	client := s.Channels.Reach.Client(inFlight)
	defer client.Close()
	var (
		sending       sync.WaitGroup
		downInARow    atomic.Int64
		askedToStop   atomic.Bool
		slots         = make(chan struct{}, inFlight)
		lastOfSubject = make(map[int64]chan struct{})
		lastStart     = time.Now().Add(startWindow)
	)
	for _, m := range messages {
		slots <- struct{}{}
		if askedToStop.Load() || downInARow.Load() >= inFlight || time.Now().After(lastStart) {
			break
		}
		tried = append(tried, m)
		previous := lastOfSubject[m.subjectID]
		done := make(chan struct{})
		if m.subjectID != 0 {
			lastOfSubject[m.subjectID] = done
		}
		sending.Go(func() {
			defer func() { close(done); <-slots }()
			if previous != nil {
				<-previous
			}
			m.failure = post(ctx, client, login, m.MessageID(), m.body)
			if seemsDown(m.failure) {
				downInARow.Add(1)
			} else {
				downInARow.Store(0)
			}
			if asksForPause(m.failure) || m.failure.IsGone() {
				askedToStop.Store(true)
			}
		})
	}
	sending.Wait()
	return tried
}

func post(ctx context.Context, client notify.Client, login credentials, id string, body []byte) *alertchannel.Failure {
	now := time.Now()
	header, err := notify.SignedHeader(id, now, body, login.secrets(now)...)
	if err != nil || login.URL == "" {
		return &alertchannel.Failure{Reason: alertchannel.Unreadable}
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	_, failure := client.Post(ctx, login.URL, header, body)
	return failure
}

// aboutTheMessage are the statuses with which a working receiver refuses one message.
var aboutTheMessage = []int{http.StatusBadRequest, http.StatusConflict, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}

func seemsDown(failure *alertchannel.Failure) bool {
	return failure != nil && !slices.Contains(aboutTheMessage, failure.Code)
}

func asksForPause(failure *alertchannel.Failure) bool {
	return failure != nil && (failure.Wait > 0 || failure.Code == http.StatusTooManyRequests)
}
