package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestRefusedFormKeepsItsInput(t *testing.T) {
	t.Parallel()
	admin := webtest.New(t).As(staff.Admin)
	name := `"><script>alert(1)</script>`
	reply := admin.Post("/users", "name", name, "role", "operator", "password", webtest.Password, "password_again", webtest.Password)

	assert.Equal(t, http.StatusUnprocessableEntity, reply.Status)
	assert.Equal(t, name, reply.Value("name"))
	assert.Equal(t, "operator", reply.Find("[name=role][checked]").AttrOr("value", ""))
	assert.Contains(t, reply.FieldError("name"), "Use letters, digits")
	assert.Equal(t, "name", reply.Find(reply.Find("[data-summary] a").AttrOr("href", "")).AttrOr("name", ""))
	assert.Equal(t, "Error: Add user · SimDesk", reply.Text("title"))
	assert.NotContains(t, reply.Body, "<script>alert")
	assert.NotContains(t, reply.Body, webtest.Password)
}

func TestAdminManagesAUser(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin, support := site.As(staff.Admin), site.As(staff.Support)
	assert.Zero(t, support.Get("/password").Find(`nav [href="/users"]`).Length())

	assert.Equal(t, "This is the last admin. Make someone else an admin first.",
		admin.Post("/users/admin/role", "role", "support").Text("[data-summary]"))
	assert.Equal(t, http.StatusConflict, admin.Post("/users/admin/disable").Status)

	assert.Equal(t, "support now has the role Admin.", admin.Post("/users/support/role", "role", "admin").Follow().Flash())
	assert.Empty(t, admin.Get("/users").Flash(), "a message is shown once")
	assert.Equal(t, "Users", support.Get("/users/admin").Text("nav [aria-current]"))

	assert.Equal(t, "The two passwords differ.", admin.Post("/users/support/password", "password", "another password").FieldError("password_again"))
	admin.Post("/users/support/password", "password", "another password", "password_again", "another password").Follow()
	assert.Equal(t, "/sign-in?next=%2Fusers", support.Get("/users").Location)
}

func TestTokenIsShownOnce(t *testing.T) {
	t.Parallel()
	admin := webtest.New(t).As(staff.Admin)
	secret := admin.Post("/tokens", "name", "商城", "role", "support").Text("#secret")
	list := admin.Get("/tokens")
	assert.NotContains(t, list.Body, secret)
	assert.Equal(t, "商城 is revoked.", admin.Post(list.Find("dialog form").AttrOr("action", "")).Follow().Flash())
}
