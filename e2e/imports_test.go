package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"simdesk/e2e/browser"
	"simdesk/e2e/program"
)

func TestOperatorUploadsPreviewsAndImportsCards(t *testing.T) {
	t.Parallel()
	demo := program.StartDemo(t, frozen)
	file := filepath.Join(t.TempDir(), "供应商.csv")
	require.NoError(t, os.WriteFile(file, []byte("三月到货\n卡号;客户;备注\n8986 0400 0000 0000 0001;示例水务;\n8.98604E+19;示例水务;\n"), 0o600))
	b := browser.Open(t, demo.Base)
	b.SignIn("operator", demo.Password)

	b.Visit("/imports/new")
	b.Do(chromedp.SetUploadFiles("input[type=file]", []string{file}))
	b.Fill("account", "mobile")
	b.Press("Upload and preview")
	b.WaitText("Excel has rounded this number")
	b.Audit("import-preview")
	b.Press("Import 1 row")
	b.WaitText("2 of 2 done")
	b.Audit("import-done")
	b.Visit("/cards/" + processCard)
	b.WaitText("示例水务")
}

func TestOperatorReadsAnUploadInTheOtherEncoding(t *testing.T) {
	t.Parallel()
	demo := program.StartDemo(t, frozen)
	file := filepath.Join(t.TempDir(), "供应商.csv")
	require.NoError(t, os.WriteFile(file, []byte("iccid,customer,\n89860400000000000001,\xce\xef\xc1\xaa,stray\n"), 0o600))
	b := browser.Open(t, demo.Base)
	b.SignIn("operator", demo.Password)

	b.Visit("/imports/new")
	b.Do(chromedp.SetUploadFiles("input[type=file]", []string{file}))
	b.Fill("account", "mobile")
	b.Press("Upload and preview")
	b.WaitText("you need not upload it again")
	b.Audit("import-encoding")
	b.Press("Read it as GB18030")
	b.WaitText("物联")
}
