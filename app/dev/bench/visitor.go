package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"time"

	"simdesk/app/domain/staff"
)

// visitor is somebody who is signed in.
type visitor struct {
	client *http.Client
	base   string
	// agents visit in the operator's place, by their customers' ids.
	agents map[int64]visitor
}

// signIn returns an operator.
func (r *Rig) signIn(ctx context.Context, server *httptest.Server) (visitor, error) {
	password := rand.Text()
	if _, err := staff.AddUser(ctx, r.DB, actor, "operator", staff.Operator, password); err != nil {
		return visitor{}, err
	}
	v, err := signInAs(server, "operator", password)
	if err != nil {
		return v, err
	}
	err = r.signInAgents(ctx, server, &v)
	return v, err
}

func signInAs(server *httptest.Server, name, password string) (v visitor, err error) {
	v = visitor{client: &http.Client{Transport: server.Client().Transport}, base: server.URL}
	if v.client.Jar, err = cookiejar.New(nil); err != nil {
		return v, err
	}
	reply, err := v.client.PostForm(v.base+"/sign-in", url.Values{"name": {name}, "password": {password}})
	if err != nil {
		return v, err
	}
	return v, reply.Body.Close()
}

// get fetches a page, following a search to its one match.
func (v visitor) get(ctx context.Context, path string) (page string, took time.Duration, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, v.base+path, nil)
	if err != nil {
		return "", 0, err
	}
	began := time.Now()
	reply, err := v.client.Do(request)
	if err != nil {
		return "", 0, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err == nil && (reply.StatusCode != http.StatusOK || reply.Request.URL.Path == "/sign-in") {
		err = fmt.Errorf("%s answered %s from %s", path, reply.Status, reply.Request.URL.Path)
	}
	return string(body), time.Since(began), err
}
