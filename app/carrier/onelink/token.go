package onelink

import (
	"context"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"simdesk/app/carrier"
)

const (
	longestTokenLife = time.Hour
	// assumedTokenLife applies when a reply has no usable ttl.
	assumedTokenLife = 30 * time.Minute
)

// signIn fetches a token and its remaining life. A failure concerns the whole
// account, and no card was touched.
func (g *gateway) signIn(ctx context.Context) (string, time.Duration, error) {
	found, err := g.fetchToken(ctx)
	if err != nil {
		remedy := carrier.Wait
		if ctx.Err() != nil {
			remedy = carrier.Retry
		}
		kind := carrier.Failure(err).Kind
		if kind == carrier.KindRefused {
			kind = carrier.KindCredentials
		}
		return "", 0, kind.Of(g.client.Refused(remedy, "cannot sign in: %v", err))
	}
	life := assumedTokenLife
	if seconds, err := strconv.ParseUint(string(found.TTL), 10, 32); err == nil {
		life = min(time.Duration(seconds)*time.Second, longestTokenLife)
	}
	return found.Token, life, nil
}

func (g *gateway) fetchToken(ctx context.Context) (result, error) {
	// Refresh 0 keeps the current token, which other processes are using.
	answer, err := g.post(ctx, g.client, "/get/token", request{AppID: g.login.AppID, Password: g.login.Secret, Refresh: "0"})
	if err != nil {
		return result{}, err
	}
	found, err := onlyResult[result](answer, g.client)
	if err == nil && found.Token == "" {
		err = g.client.Unreadable("no token")
	}
	return found, err
}

// tokenCache keeps an account's token, and lets concurrent calls share one
// sign-in and its failure.
type tokenCache struct {
	flight singleflight.Group

	mu      sync.Mutex
	token   string
	renewAt time.Time
}

type signInFunc func(context.Context) (token string, life time.Duration, err error)

// fetched is the outcome of a shared sign-in.
type fetched struct {
	token string
	// abandoned is set when the caller who began it gave up, which says nothing about the account.
	abandoned bool
}

func (c *tokenCache) get(ctx context.Context, signIn signInFunc) (string, error) {
	if token := c.current(); token != "" {
		return token, nil
	}
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case shared := <-c.flight.DoChan("", func() (any, error) { return c.renew(ctx, signIn) }):
			if outcome := shared.Val.(fetched); !outcome.abandoned {
				return outcome.token, shared.Err
			}
		}
	}
	return "", &carrier.Error{Remedy: carrier.Retry, Message: "not sent: " + ctx.Err().Error(), NoEffect: true}
}

func (c *tokenCache) renew(ctx context.Context, signIn signInFunc) (fetched, error) {
	if token := c.current(); token != "" { // Another sign-in has just finished.
		return fetched{token: token}, nil
	}
	token, life, err := signIn(ctx)
	if err != nil {
		return fetched{abandoned: ctx.Err() != nil}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.token = token
	c.renewAt = time.Now().Add(life - life/20)
	return fetched{token: token}, nil
}

func (c *tokenCache) current() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Now().Before(c.renewAt) {
		return c.token
	}
	return ""
}

// forget drops a token that the carrier refused, unless it was replaced already.
func (c *tokenCache) forget(token string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.token == token {
		c.token = ""
	}
}
