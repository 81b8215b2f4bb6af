package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

// customerForms returns the pages with the forms that edit and merge a customer.
func customerForms(site *webtest.Site, admin *webtest.Client) []*webtest.Reply {
	admin.Post("/customers", "name", "Stays").Follow()
	admin.Post("/customers", "name", "Goes").Follow()
	path := fmt.Sprintf("/customers/%d", site.Customer("Goes").ID)
	return []*webtest.Reply{admin.Get(path + "/edit"), admin.Post(path+"/merge/preview", "into", "Stays")}
}

func TestACustomersPageFromAssignmentToMerge(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Costing(apptest.Months("month", 1, 1000), 1500))
	cards := site.AddCards("mobile", 3)
	admin := site.As(staff.Admin)
	preview := admin.Get("/batches/new").Submit("/batches/preview", "iccids", cards[0]+"-"+cards[1], "action", "assign", "customer", "<b>远山</b>水务")
	assert.Contains(t, preview.Text("#outcome"), "2 cards will go to <b>远山</b>水务")
	preview.Submit("/batches").Follow()
	site.Order(cards[0], "month")
	site.Wait(time.Hour)
	site.Read(cards[0], 40)

	path := fmt.Sprintf("/customers/%d", site.Customer("<b>远山</b>水务").ID)
	page := admin.Get(path)
	assert.Equal(t, "<b>远山</b>水务", page.Text("h1"))
	assert.Equal(t, "2", page.Find(".tile strong").First().Text())
	assert.Contains(t, strings.Join(strings.Fields(page.Text("#usage tbody")), ""), "2026-0340MB1¥15.00")
	assert.Contains(t, page.Text("#orders"), cards[0])
	assert.Equal(t, "1", admin.Get("/customers").Text(`a[href="/cards?list=stock"]`))
	assert.Equal(t, "<b>远山</b>水务", admin.Get("/search?q=水务").Text(`main a[href="`+path+`"]`))

	edit := admin.Get(path + "/edit")
	edit.Submit(path+"/edit", "name", "远山", "credit_limit_fen", "100").Follow()
	assert.Equal(t, http.StatusUnprocessableEntity, edit.Submit(path+"/edit", "prepaid", "true").Status, "the form is out of date")
	assert.Contains(t, admin.Get(path).Text("#aliases"), "<b>远山</b>水务")
	assert.NotEmpty(t, admin.Post("/customers", "name", "<B>远山</B>水务").FieldError("name"))
	admin.Post(path+"/drop-alias", "alias", "<b>远山</b>水务").Follow()
	admin.Post("/customers", "name", "<B>远山</B>水务").Follow()

	assert.NotEmpty(t, admin.Post(path+"/merge/preview", "into", "nobody").FieldError("into"))
	confirm := admin.Post(path+"/merge/preview", "into", "<b>远山</b>水务")
	merged := confirm.Submit(path + "/merge").Follow()
	assert.Equal(t, "远山 was merged into <B>远山</B>水务.", merged.Flash())
	assert.Contains(t, merged.Text("#orders"), cards[0])
	assert.Equal(t, "<B>远山</B>水务", confirm.Submit(path+"/merge").Follow().Text("h1"), "a second press leads to the same page")
	assert.Equal(t, "<B>远山</B>水务", admin.Get(path).Follow().Text("h1"))
}
