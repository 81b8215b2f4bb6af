package web_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

const importedICCID = "89860600000000000029"

func uploadFile(t *testing.T, c *webtest.Client, kind, contents string) *webtest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("kind", kind))
	part, err := form.CreateFormFile("file", "fleet.csv")
	require.NoError(t, err)
	_, err = part.Write([]byte(contents))
	require.NoError(t, err)
	require.NoError(t, form.Close())
	return c.Do(http.MethodPost, "/imports", form.FormDataContentType(), &body)
}

func TestImportFromUploadToCardPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("M", 1, 1000))
	c := site.As(staff.Operator)
	assert.Contains(t, c.Get("/imports/template?kind=cards&format=csv").Body, "iccid,msisdn,imei")

	uploaded := uploadFile(t, c, "cards", "iccid\n"+importedICCID+"\n8.98606E+19\n")
	assert.Contains(t, uploaded.Follow().Text("#line-3"), "Excel has rounded")
	assert.Contains(t, c.Get(uploaded.Location+"/bad-rows?format=csv").Body, "line 3, column iccid")
	c.Post(uploaded.Location + "/confirm")
	site.Settle()
	assert.Contains(t, c.Get("/batches/1").Follow().Text("#progress"), "2 of 2 done")
	assert.Equal(t, http.StatusConflict, c.Post(uploaded.Location+"/discard").Status)

	uploaded = uploadFile(t, c, "packages", "iccid,package_code,created_at,used_mb\n"+importedICCID+",M,2026-03-02,1200\n")
	assert.Contains(t, uploaded.Follow().Text(".notice.tone-bad"), "1 card is already over its limit")
	assert.Contains(t, c.Get(uploaded.Location+"?list=changes").Text("#line-2"), "activated_at: (none) → 2026-03-10 10:00:00")
	c.Post(uploaded.Location + "/confirm")
	site.Settle()
	assert.Contains(t, c.Get("/cards/"+importedICCID).Text("main"), "Package imported")
	assert.Contains(t, c.Get("/orders").Text("tbody"), "SD20260302")
	assert.Equal(t, 2, c.Get("/imports").Find("tbody tr").Length())
	assert.Contains(t, c.Get("/batches").Text("tbody"), "Import packages sold")
}

func TestAnExportedCardListImportsUnchanged(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	c := site.As(staff.Operator)
	c.Post(uploadFile(t, c, "cards", "iccid,msisdn,imei,customer,tags,device_no\n"+
		importedICCID+`,1064800000001,012345678901234,"'=""1"", 远山","@a, b",007`+"\n8986110000000000003,,,'Tis,,\n"+
		`8986110000000000004,,,"=""#N/A""","=""#REF!""",'1.2E5`).Location + "/confirm")
	site.Settle()
	require.Equal(t, `="1", 远山`, site.Card(importedICCID).Customer)
	require.Equal(t, "#N/A", site.Card("8986110000000000004").Customer)
	require.Equal(t, "1.2E5", site.Card("8986110000000000004").Holder.Device.DeviceNo)
	for _, language := range []string{"zh", "en"} {
		for _, format := range []string{"csv", "xlsx"} {
			exported := c.With("Accept-Language", language).Get("/exports/cards?format=" + format)
			preview := uploadFile(t, c, "cards", exported.Body).Follow()
			assert.Contains(t, preview.Text(".tiles"), "Already here 3", language+" "+format)
			assert.NotRegexp(t, "(?i)device|设备号|通道|account", preview.Text(".notice.tone-info"))
		}
	}
}

func TestARefusedEncodingIsMendedInOneClick(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	c := site.As(staff.Operator)
	refused := uploadFile(t, c, "cards", "iccid,customer\n"+importedICCID+",\xce\xef\xc1\xaa\n")
	assert.Contains(t, refused.FieldError("encoding"), "GB18030")
	assert.Equal(t, "Read it as GB18030", refused.Text("#other-encoding"))
	again := refused.Find("#other-encoding").AttrOr("action", "")

	assert.Equal(t, http.StatusForbidden, site.As(staff.Reviewer).Post(again).Status)
	assert.Contains(t, c.Post(again).Follow().Text("#line-2"), "物联")
	assert.Contains(t, c.Post(again).Text("main"), "no longer kept")

	neither := uploadFile(t, c, "cards", "iccid,customer\n"+importedICCID+",\xff\n")
	assert.Contains(t, c.Post(neither.Find("#other-encoding").AttrOr("action", "")).FieldError("file"), "neither UTF-8 nor GB18030")
}

func TestAPackageThatWaitsForItsDateIsShown(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("M", 1, 1000))
	card, c := site.AddCard(), site.As(staff.Operator)
	uploaded := uploadFile(t, c, "packages", "iccid,package_code,activated_at,\n"+card+",M,2026-05-01,x\n")
	preview := uploaded.Follow()
	assert.Contains(t, preview.Text(".tiles"), "Wait for their date 1")
	assert.Contains(t, preview.Text(".notice.tone-info"), "no header, and are not read: D")
	c.Post(uploaded.Location + "/confirm")
	site.Settle()

	page := c.Get("/cards/" + card)
	assert.Contains(t, page.Text("main"), "waits for its date, 2026-05-01")
	assert.Contains(t, page.Text("#queue"), "does not start before 2026-05-01")
	assert.Contains(t, c.Get("/cards/"+card+"?package_code=M").Text("#order"), "will start now")
}
