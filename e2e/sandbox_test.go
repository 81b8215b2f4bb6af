package e2e

import (
	"net/http"
	"testing"

	"simdesk/e2e/browser"
	"simdesk/e2e/program"
)

func TestSandboxControls(t *testing.T) {
	t.Parallel()
	demo := program.StartDemo(t, frozen)
	demo.Call(http.MethodPost, "/api/admin/cards", `{"iccid": "`+processCard+`", "carrier_account": "mobile"}`)
	b := browser.Open(t, demo.Base)
	b.SignIn("operator", demo.Password)

	b.Press("Sandbox controls")
	b.Press("Go to next month")
	b.WaitText("The clock is now at 2026-04-01 00:00.")
	b.WaitText("Ready")
	b.Press("Simulate faults")
	b.Fill("latency_ms", "250")
	b.Press("Unit error")
	b.Audit("sandbox-faults")
	b.Press("Save")
	b.WaitText("Latency: 250 ms")
	b.Audit("sandbox")

	b.Visit("/cards/" + processCard)
	b.Fill("usage_mb", "12.5")
	b.Press("Set and poll now")
	b.WaitText("12.5 MB this cycle")
	b.Press("中文")
	b.WaitText("本账期已用")
	b.Audit("sandbox-card")
	b.Press("沙箱控制台")
	b.WaitText("模拟运营商")
	b.Audit("sandbox-zh")
}
