// Package api is the JSON API. openapi.yaml is its contract: the routes, the
// types and each call's least role all come from there.
package api

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -config codegen.yaml openapi.yaml

import (
	"context"
	_ "embed" // For the contract.
	"maps"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"go.yaml.in/yaml/v3"

	"simdesk/app"
	"simdesk/app/dev/sandbox"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
)

const (
	prefix      = "/api"
	sandboxPath = "/sandbox/"
	tokenKey    = "token"
)

//go:embed openapi.yaml
var contract []byte

type server struct {
	*app.App
	sandbox *sandbox.Sandbox
}

// Mount adds the API's routes. Box is nil outside a sandbox, where its calls do
// not exist. Handlers leave it to e's error handler to answer their errors.
func Mount(e *echo.Echo, a *app.App, box *sandbox.Sandbox) {
	s := &server{App: a, sandbox: box}
	var document map[string]any
	if err := yaml.Unmarshal(contract, &document); err != nil {
		panic(err) // The file is embedded, and the routes were generated from it.
	}
	paths := document["paths"].(map[string]any)
	guards := make(map[string][]echo.MiddlewareFunc)
	for path, item := range maps.Clone(paths) {
		for _, entry := range item.(map[string]any) {
			operation, ok := entry.(map[string]any)
			if !ok {
				continue // The path's parameters.
			}
			ofAgents, _ := operation["x-agent-role"].(string) // Without one, the call is closed to agents.
			guard := s.admit(leastRoles{staff: staff.Role(operation["x-role"].(string)), agent: staff.Role(ofAgents)})
			if box == nil && strings.HasPrefix(path, sandboxPath) {
				guard = absent
				delete(paths, path)
			}
			guards[operation["operationId"].(string)] = []echo.MiddlewareFunc{guard}
		}
	}
	e.GET(prefix+"/openapi.json", func(c echo.Context) error { return c.JSON(http.StatusOK, document) })
	RegisterHandlersWithOptions(e, s, RegisterHandlersOptions{BaseURL: prefix, OperationMiddlewares: guards})
}

func absent(echo.HandlerFunc) echo.HandlerFunc { return echo.NotFoundHandler }

// admit lets through a token of the least role or above, before any input is looked at.
func (s *server) admit(least leastRoles) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			scheme, secret, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
			if !strings.EqualFold(scheme, "Bearer") {
				return fault.New(fault.CodeUnauthorized, "error.bad_token")
			}
			token, err := staff.Authenticate(ctxOf(c), s.DB, strings.TrimSpace(secret))
			if err != nil {
				return err
			}
			if err := s.checkAccess(c, token, least); err != nil {
				return err
			}
			for name, values := range c.QueryParams() {
				if len(values) > 1 {
					return fault.Invalid(name, "error.given_twice")
				}
			}
			c.Set(tokenKey, token)
			return next(c)
		}
	}
}

func ctxOf(c echo.Context) context.Context { return c.Request().Context() }

func tokenOf(c echo.Context) *staff.Token { return c.Get(tokenKey).(*staff.Token) }

func actorOf(c echo.Context) oplog.Actor { return tokenOf(c).Actor() }

func scopeOf(c echo.Context) customer.Scope { return tokenOf(c).Scope() }
