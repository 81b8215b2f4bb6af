package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestEachRolesMenuBeginsWithItsOwnWork(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	for role, first := range map[staff.Role]string{
		staff.Reviewer: "Business", staff.Support: "Support desk", staff.Operator: "Operations", staff.Admin: "Business",
	} {
		page := site.As(role).Get("/cards")
		assert.Equal(t, first, page.Find(".side-group").First().Text(), role)
		assert.Equal(t, "Cards", page.Text("#menu [aria-current]"), role)
		assert.Equal(t, role == staff.Admin, page.Find(`#menu a[href="/users"]`).Length() == 1, role)
	}
}
