package browser

import (
	"cmp"
	"os"
	"os/exec"
	"strings"

	"github.com/chromedp/chromedp"
)

// costlyFeatures take processor time at each start or navigation, and no test needs them.
var costlyFeatures = []string{
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "PreloadTopChromeWebUI",
	"SpareRendererForSitePerProcess", "RenderDocument", "BackForwardCache",
}

// launchOptions start the browser that SIMDESK_TEST_BROWSER names, or else
// Chromium's headless shell, which is the lightest, or else any that is installed.
func launchOptions() []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-dev-shm-usage", true),
		chromedp.Flag("disable-extensions", true),
		chromedp.Flag("disable-features", strings.Join(costlyFeatures, ",")),
		// No page lives long enough to repay them.
		chromedp.Flag("js-flags", "--disable-optimizing-compilers"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("accept-lang", "en"),
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root with it.
	}
	shell, _ := exec.LookPath("chromium-headless-shell") // It is blank where that is not installed.
	if path := cmp.Or(os.Getenv("SIMDESK_TEST_BROWSER"), shell); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	return options
}
