package manual

import "strings"

// Sections has, for each route of a page of the console, the page of the manual and the English anchor that explain it.
// The Chinese heading in the same position answers to that anchor too.
var Sections = map[string]string{
	"/":           "lists#work-lists",
	"/search":     "support#find-the-card",
	"/orders":     "lists#orders",
	"/orders/:no": "lists#orders",
	"/operations": "lists#the-operation-log",

	"/cards":                             "lists#the-card-list",
	"/cards/new":                         "support#add-a-card",
	"/cards/:iccid":                      "support#read-a-cards-page",
	"/cards/:iccid/adopt":                "support#adopt-a-stop",
	"/cards/:iccid/confirm-cancellation": "card-life#cancellation",
	"/cards/:iccid/diagnoses/:id":        "card-life#diagnosis",
	"/cards/:iccid/edit":                 "support#edit-details-tags-and-notes",
	"/cards/:iccid/end-exemption":        "support#exempt-a-card",
	"/cards/:iccid/exempt":               "support#exempt-a-card",
	"/cards/:iccid/join":                 "support#add-or-remove-a-devices-cards",
	"/cards/:iccid/join-pool":            "pools#add-cards-to-a-pool",
	"/cards/:iccid/leave":                "support#add-or-remove-a-devices-cards",
	"/cards/:iccid/leave-pool":           "pools#take-a-card-out",
	"/cards/:iccid/move":                 "support#move-a-card-to-another-account",
	"/cards/:iccid/order":                "support#order-a-package",
	"/cards/:iccid/replace":              "support#replace-a-sim",
	"/cards/:iccid/resume":               "support#resume-a-card",
	"/cards/:iccid/retire":               "card-life#retire-a-card",
	"/cards/:iccid/stop":                 "support#stop-a-card",
	"/cards/:iccid/unretire":             "card-life#undo-a-retirement",

	"/devices":                      "lists#the-device-list",
	"/devices/_new":                 "support#add-a-device",
	"/devices/:device_no":           "support#devices",
	"/devices/:device_no/add-cards": "support#add-or-remove-a-devices-cards",
	"/devices/:device_no/edit":      "support#edit-details-tags-and-notes",
	"/devices/:device_no/order":     "support#order-a-package",

	"/pools":                      "pools#the-pool-list",
	"/pools/_new":                 "pools#add-a-pool",
	"/pools/:pool_no":             "pools#read-a-pools-page",
	"/pools/:pool_no/add-members": "pools#add-cards-to-a-pool",
	"/pools/:pool_no/card-limit":  "pools#the-card-limit",
	"/pools/:pool_no/edit":        "pools#read-a-pools-page",
	"/pools/:pool_no/members":     "pools#members",
	"/pools/:pool_no/order":       "pools#fixed-and-per-card-packages",

	"/usages/:id":            "support#a-bought-package",
	"/usages/:id/cancel":     "support#remove-a-package-from-the-queue",
	"/usages/:id/correct":    "support#correct-the-usage",
	"/usages/:id/start":      "first-use#start-a-waiting-package-now",
	"/usages/:id/start-next": "support#start-the-next-package-now",
	"/usages/:id/void":       "support#void-an-order",

	"/batches":          "batches#follow-a-batch",
	"/batches/new":      "batches#start-a-batch",
	"/batches/:id":      "batches#follow-a-batch",
	"/batches/:id/void": "batches#void-a-batchs-orders",

	"/packages":            "packages#the-catalogue",
	"/packages/new":        "packages#add-a-package",
	"/packages/:code/edit": "packages#edit-a-package",

	"/customers":                  "customers#find-and-add-customers",
	"/customers/new":              "customers#find-and-add-customers",
	"/customers/:id":              "customers#a-customers-page",
	"/customers/:id/edit":         "customers#rename-a-customer",
	"/customers/:id/merge":        "customers#merge-two-customers",
	"/customers/:id/payments":     "money#record-a-payment",
	"/customers/:id/prices":       "money#set-a-customers-prices",
	"/customers/:id/prices/:code": "money#set-a-customers-prices",
	"/customers/:id/statement":    "money#statements",
	"/margin":                     "money#the-margin",
	"/reports":                    "reports#open-a-report",

	"/imports":     "importing#import-a-file",
	"/imports/new": "importing#import-a-file",
	"/imports/:id": "importing#read-the-preview",

	"/dashboard":            "operating#the-dashboard",
	"/failures":             "operating#failures",
	"/brake":                "brake",
	"/brake/:code/:cause":   "brake",
	"/groups":               "groups#see-what-is-left",
	"/groups/unknown-cards": "groups#unknown-cards",

	"/sandbox":                "sandbox#the-sandbox-page",
	"/sandbox/clock":          "sandbox#move-the-clock",
	"/sandbox/carriers/:code": "sandbox#simulate-a-carriers-fault",

	"/polling":              "polling#polling-policies",
	"/polling/calls":        "polling#waiting-calls",
	"/polling/limits":       "polling#limits-and-pauses",
	"/polling/policies/new": "polling#polling-policies",
	"/polling/policies/:id": "polling#polling-policies",
	"/polling/settings":     "polling#polling-settings",

	"/accounts":                  "accounts#the-list-of-accounts",
	"/accounts/-/new":            "accounts#add-an-account",
	"/accounts/:code":            "accounts#an-accounts-page",
	"/accounts/:code/check":      "commissioning#run-a-check",
	"/accounts/:code/checks/:id": "commissioning#read-the-result",
	"/accounts/:code/edit":       "accounts#change-an-account",
	"/accounts/:code/fees":       "money#enter-the-carriers-fees",

	"/alerts":              "alerts#work-through-alerts",
	"/alert-rules":         "alerts#alert-rules",
	"/alert-rules/:kind":   "alerts#alert-rules",
	"/channels":            "alerts#alert-channels",
	"/channels/new":        "alerts#alert-channels",
	"/channels/:id":        "alerts#alert-channels",
	"/channels/deliveries": "alerts#deliveries",
	"/retention":           "alerts#clean-up",
	"/retention/start":     "alerts#clean-up",
	"/webhooks":            "alerts#webhook-subscriptions",
	"/webhooks/new":        "alerts#webhook-subscriptions",
	"/webhooks/:id":        "alerts#webhook-subscriptions",
	"/webhooks/:id/edit":   "alerts#webhook-subscriptions",
	"/webhooks/:id/replay": "alerts#webhook-subscriptions",

	"/password":             "access#change-your-password",
	"/second-factor":        "second-factor#set-it-up",
	"/tokens":               "access#api-tokens",
	"/tokens/new":           "access#api-tokens",
	"/users":                "access#manage-users",
	"/users/_new":           "access#manage-users",
	"/users/_second-factor": "access#require-a-second-factor",
	"/users/:name":          "access#manage-users",
}

// AgentSections is Sections for the pages that an agent can open.
var AgentSections = map[string]string{
	"/":                           "agents#the-home-page",
	"/search":                     "agents#find-a-card",
	"/cards":                      "agents#find-a-card",
	"/cards/:iccid":               "agents#read-a-cards-page",
	"/cards/:iccid/diagnoses/:id": "agents#when-a-device-is-offline",
	"/cards/:iccid/order":         "agents#order-a-package",
	"/cards/:iccid/resume":        "agents#stop-and-resume-a-card",
	"/cards/:iccid/stop":          "agents#stop-and-resume-a-card",
	"/devices":                    "agents#devices-and-pools",
	"/devices/:device_no":         "agents#devices-and-pools",
	"/devices/:device_no/order":   "agents#order-a-package",
	"/pools":                      "agents#devices-and-pools",
	"/pools/:pool_no":             "agents#devices-and-pools",
	"/pools/:pool_no/members":     "agents#devices-and-pools",
	"/pools/:pool_no/order":       "agents#order-a-package",
	"/usages/:id":                 "agents#read-a-cards-page",
	"/usages/:id/cancel":          "agents#cancel-an-order",
	"/batches":                    "agents#work-on-many-cards-at-once",
	"/batches/new":                "agents#work-on-many-cards-at-once",
	"/batches/:id":                "agents#work-on-many-cards-at-once",
	"/orders":                     "agents#orders-alerts-and-the-log",
	"/orders/:no":                 "agents#orders-alerts-and-the-log",
	"/alerts":                     "agents#orders-alerts-and-the-log",
	"/operations":                 "agents#orders-alerts-and-the-log",
	"/customers/:id":              "agents#your-balance-and-statements",
	"/customers/:id/statement":    "agents#your-balance-and-statements",
	"/customers/:id/prices":       "agents#your-prices",
	"/password":                   "agents#your-password-and-sign-in",
	"/second-factor":              "second-factor#set-it-up",
}

// SectionOn returns the address of the section that explains a route's page, or else of the index.
func SectionOn(route string, forAgent bool) string {
	section := Sections[route]
	if forAgent {
		section = AgentSections[route]
	}
	if section == "" {
		return Path
	}
	name, anchor, _ := strings.Cut(section, "#")
	return address(name, anchor)
}
