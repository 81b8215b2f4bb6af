openapi: 3.0.3
info:
  title: SimDesk
  version: '1'
  description: >-
    Each operation's x-role is the least role that its token must have. A token that is bound to a customer
    can call only those with an x-agent-role, and sees only that customer's things. Times are in the business
    zone, and what is unknown is null. A request may hold no null and no unknown field. Messages
    are in Chinese unless Accept-Language prefers English. A list ends only where next is null: a
    page may be short or empty before that.
servers: [{url: /api}]
security: [{token: []}]

paths:
  /admin/packages:
    get:
      operationId: listPackages
      x-role: reviewer
      x-agent-role: reviewer
      tags: [packages]
      summary: List the catalogue, withdrawn packages too. An agent sees what it is offered, at its own prices
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createPackage
      x-role: admin
      tags: [packages]
      summary: Put a package on sale
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewPackage'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Package'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/packages/{code}:
    parameters: [{$ref: '#/components/parameters/code'}]
    get:
      operationId: getPackage
      x-role: reviewer
      x-agent-role: reviewer
      tags: [packages]
      summary: Read a package
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Package'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/accounts:
    get:
      operationId: listAccounts
      x-role: reviewer
      tags: [accounts]
      summary: List the carrier accounts, oldest first
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/AccountList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/accounts/{code}:
    parameters: [{$ref: '#/components/parameters/code'}]
    get:
      operationId: getAccount
      x-role: reviewer
      tags: [accounts]
      summary: Read a carrier account
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: editAccount
      x-role: admin
      tags: [accounts]
      summary: Change a carrier account's settings
      description: "Its credentials, and the address that they are sent to, are changed only in the console."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/AccountEdit'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/accounts/{code}/refresh-groups:
    parameters: [{$ref: '#/components/parameters/code'}]
    post:
      operationId: refreshGroups
      x-role: operator
      tags: [groups]
      summary: Have an account's groups, with their cards, totals and allowances, read from the carrier again
      responses:
        '204': {description: The calls are queued}
        default: {$ref: '#/components/responses/Failure'}
  /admin/groups:
    get:
      operationId: listGroups
      x-role: reviewer
      tags: [groups]
      summary: List the carriers' own groups, with each one's use and when it runs out
      parameters:
        - {name: account, in: query, description: A carrier account's code, schema: {type: string}}
        - {name: short, in: query, description: "1 for only those that are overrun, or will run out in this billing cycle", schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/GroupList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/unknown-cards:
    get:
      operationId: listUnknownCards
      x-role: reviewer
      tags: [groups]
      summary: List the cards that are in a carrier's group, and not in SimDesk
      parameters:
        - {name: group, in: query, description: A group's id, schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/UnknownCardList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/unknown-cards/add:
    post:
      operationId: addUnknownCards
      x-role: support
      tags: [groups]
      summary: Add unknown cards, each on its group's account, up to 10,000 at a time
      description: An ICCID that is not on the list of unknown cards is passed over, so the call can be repeated.
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/UnknownCardChoice'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/AddedCards'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers:
    get:
      operationId: listCustomers
      x-role: reviewer
      x-agent-role: reviewer
      tags: [customers]
      summary: List customers, newest first
      parameters:
        - {name: q, in: query, description: Any part of a name or a former name, schema: {type: string}}
        - {name: name, in: query, description: A whole name or former name, schema: {type: string}}
        - {name: prepaid, in: query, description: Whether it pays before ordering, schema: {type: boolean}}
        - {name: low, in: query, description: Whether it has a fifth or less left to spend, schema: {type: boolean}}
        - {name: owing, in: query, description: Whether its balance is below zero, schema: {type: boolean}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/CustomerList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createCustomer
      x-role: operator
      tags: [customers]
      summary: Add a customer
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewCustomer'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Customer'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: getCustomer
      x-role: reviewer
      x-agent-role: reviewer
      tags: [customers]
      summary: Read a customer, or the one that it was merged into
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Customer'}}}}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: editCustomer
      x-role: operator
      tags: [customers]
      summary: Rename a customer, or change how it pays
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/CustomerEdit'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Customer'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}/merge:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: mergeCustomer
      x-role: admin
      tags: [customers]
      summary: Make a customer part of another, and answer with that one
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/CustomerMerge'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Customer'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards:
    get:
      operationId: listCards
      x-role: reviewer
      x-agent-role: reviewer
      tags: [cards]
      summary: List cards, newest first unless sort or a filter gives another order
      parameters:
        - {name: q, in: query, description: "An ICCID or its end, an MSISDN, an IMEI, or a part of a customer's name", schema: {type: string}}
        - {name: account, in: query, description: A carrier account's code; carrier_account is the same, schema: {type: string}}
        - {name: state, in: query, description: "A card's state, or in_service for all but retired", schema: {type: string}}
        - {name: hold, in: query, description: A hold that stands, schema: {$ref: '#/components/schemas/Hold'}}
        - {name: tag, in: query, description: One tag, schema: {type: string}}
        - {name: customer, in: query, description: A customer's whole name or former name, schema: {type: string}}
        - {name: device, in: query, description: A device's number, schema: {type: string}}
        - {name: pool, in: query, description: A pool's number, schema: {type: string}}
        - {name: list, in: query, description: "A work list: paid_stopped, paid_inactive, awaiting_cancellation, over_limit, unpackaged, command_failing, renewal_failed, lapsed, ending_7, ending_30, silent_30, near_limit or stale. Also stock, and customer_differs", schema: {type: string}}
        - {name: package, in: query, description: The code of a current main package or add-on, schema: {type: string}}
        - {name: auto_renew, in: query, description: "Whether the card, or its device or pool, is renewed automatically", schema: {type: boolean}}
        - {name: expires_from, in: query, description: "The first day on which the current main package may expire, such as 2026-03-01", schema: {type: string}}
        - {name: expires_to, in: query, description: The last such day, schema: {type: string}}
        - {name: idle_days, in: query, description: The fewest whole days for which its readings show no traffic (1 to 3660), schema: {type: string}}
        - {name: stopped_days, in: query, description: The fewest days for which it has been stopped (1 to 3660). Retired cards are left out, schema: {type: string}}
        - {name: unsent_stop, in: query, description: A hold whose automatic stop has not been sent, schema: {$ref: '#/components/schemas/Hold'}}
        - {name: sort, in: query, description: "expiry for the soonest first, or usage for the highest first", schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/CardList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createCard
      x-role: support
      tags: [cards]
      summary: Add a card, and ask its carrier about it
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewCard'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    get:
      operationId: getCard
      x-role: reviewer
      x-agent-role: reviewer
      tags: [cards]
      summary: Read a card with its packages
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: editCard
      x-role: support
      x-agent-role: support
      tags: [cards]
      summary: Change a card's details
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/CardEdit'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/stop:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: stopCard
      x-role: support
      x-agent-role: support
      tags: [cards]
      summary: Set the manual hold
      description: "The carrier is told in the background, and network_status changes once it confirms."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/resume:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: resumeCard
      x-role: support
      x-agent-role: support
      tags: [cards]
      summary: Lift the manual hold, or resume a card that was found stopped
      description: "With another hold standing it is refused, unless exempt_until is given."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Resumption'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/exemption:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: exemptCard
      x-role: support
      tags: [cards]
      summary: Let a card run despite the quota and no_package holds
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Exemption'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
    delete:
      operationId: endExemption
      x-role: support
      tags: [cards]
      summary: End an exemption early
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/adopt:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: adoptCard
      x-role: support
      tags: [cards]
      summary: Take over a stop that was made outside SimDesk
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/retire:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: retireCard
      x-role: support
      tags: [cards]
      summary: Take a card out of service, to await cancellation
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/unretire:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: unretireCard
      x-role: support
      tags: [cards]
      summary: Put a retired card back in service, unless the carrier has cancelled it
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/confirm-cancellation:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: confirmCancellation
      x-role: support
      tags: [cards]
      summary: Record that the carrier has cancelled a retired card whose status it refuses to give
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/activate:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: activateCard
      x-role: support
      tags: [cards]
      summary: Send an activation that is due, also on an observing account
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/diagnose:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: diagnoseCard
      x-role: support
      x-agent-role: support
      tags: [cards]
      summary: Check why a card is offline, within 15 seconds
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Diagnosis'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/diagnoses/{id}:
    parameters: [{$ref: '#/components/parameters/iccid'}, {$ref: '#/components/parameters/id'}]
    get:
      operationId: getDiagnosis
      x-role: reviewer
      x-agent-role: reviewer
      tags: [cards]
      summary: A diagnosis from the card's history
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Diagnosis'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/reset-network:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: resetNetwork
      x-role: support
      tags: [cards]
      summary: Have the carrier reset a card's network
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/unbind:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: unbindCard
      x-role: support
      tags: [cards]
      summary: Have the carrier unbind a card from its device
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/move:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: moveCard
      x-role: support
      tags: [cards]
      summary: Move a card to another carrier account
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Move'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/replace:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: replaceCard
      x-role: support
      tags: [cards]
      summary: Move a card's packages and device to a new SIM, and retire it
      description: The answer is the new card.
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Replacement'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/retry:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: retryCommand
      x-role: operator
      tags: [cards]
      summary: Send a failing stop, resume or activation again
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/tags:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: tagCard
      x-role: support
      x-agent-role: support
      tags: [cards]
      summary: Add tags
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Tags'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
    delete:
      operationId: untagCard
      x-role: support
      x-agent-role: support
      tags: [cards]
      summary: Remove a tag
      parameters:
        - {name: tag, in: query, description: The tag, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Card'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/notes:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    post:
      operationId: noteCard
      x-role: support
      tags: [cards]
      summary: Write a note into the card's history
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/usage:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    get:
      operationId: listCardUsage
      x-role: reviewer
      x-agent-role: reviewer
      tags: [cards]
      summary: List the card's usage by day, newest first
      description: "A page covers limit days, and leaves out those without usage. It has all that the card used, in any device, and what was used by the SIMs that it replaced. Corrections and credits are applied."
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/DayList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/cards/{iccid}/history:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    get:
      operationId: listCardHistory
      x-role: reviewer
      x-agent-role: reviewer
      tags: [cards]
      summary: List what happened to the card, newest first
      parameters:
        - {name: type, in: query, description: One type of event, schema: {type: string}}
        - {name: actor, in: query, description: "A user's name, token:NAME, or (system)", schema: {type: string}}
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/events:
    get:
      operationId: listEvents
      x-role: reviewer
      x-agent-role: reviewer
      tags: [events]
      summary: Read on in what has happened, oldest first
      description: A reader that follows next misses nothing and sees nothing twice.
      parameters:
        - {name: after, in: query, description: "The next of an earlier answer, or latest for only what is to come. Without it, from the start", schema: {type: string}}
        - {name: type, in: query, description: Types of event with commas between, schema: {type: string}}
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EventFeed'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices:
    get:
      operationId: listDevices
      x-role: reviewer
      x-agent-role: reviewer
      tags: [devices]
      summary: List devices, newest first
      parameters:
        - {name: auto_renew, in: query, description: Whether it is renewed automatically, schema: {type: boolean}}
        - {name: q, in: query, description: "A device's number, or a part of a customer's name", schema: {type: string}}
        - {name: tag, in: query, description: One tag, schema: {type: string}}
        - {name: customer, in: query, description: A customer's whole name, schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/DeviceList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createDevice
      x-role: support
      tags: [devices]
      summary: Add a device whose cards share packages
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewDevice'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}:
    parameters: [{$ref: '#/components/parameters/device_no'}]
    get:
      operationId: getDevice
      x-role: reviewer
      x-agent-role: reviewer
      tags: [devices]
      summary: Read a device with its packages
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: editDevice
      x-role: support
      x-agent-role: support
      tags: [devices]
      summary: Change a device's customer
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/DeviceEdit'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}/cards:
    parameters: [{$ref: '#/components/parameters/device_no'}]
    post:
      operationId: joinDevice
      x-role: support
      tags: [devices]
      summary: Add cards to a device, all or none
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Members'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}/cards/{iccid}:
    parameters: [{$ref: '#/components/parameters/device_no'}, {$ref: '#/components/parameters/iccid'}]
    delete:
      operationId: leaveDevice
      x-role: support
      tags: [devices]
      summary: Take a card out of a device
      description: "If the device has a package, the card is then without one, and is stopped."
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}/tags:
    parameters: [{$ref: '#/components/parameters/device_no'}]
    post:
      operationId: tagDevice
      x-role: support
      x-agent-role: support
      tags: [devices]
      summary: Add tags
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Tags'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
    delete:
      operationId: untagDevice
      x-role: support
      x-agent-role: support
      tags: [devices]
      summary: Remove a tag
      parameters:
        - {name: tag, in: query, description: The tag, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Device'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}/notes:
    parameters: [{$ref: '#/components/parameters/device_no'}]
    post:
      operationId: noteDevice
      x-role: support
      tags: [devices]
      summary: Write a note into the device's history
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}/usage:
    parameters: [{$ref: '#/components/parameters/device_no'}]
    get:
      operationId: listDeviceUsage
      x-role: reviewer
      x-agent-role: reviewer
      tags: [devices]
      summary: List the device's usage by day, newest first
      description: "A page covers limit days, and leaves out those without usage. A card counts for the time that it was in the device. Corrections and credits are applied."
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/DayList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/devices/{device_no}/history:
    parameters: [{$ref: '#/components/parameters/device_no'}]
    get:
      operationId: listDeviceHistory
      x-role: reviewer
      x-agent-role: reviewer
      tags: [devices]
      summary: List what happened to the device, newest first
      parameters:
        - {name: type, in: query, description: One type of event, schema: {type: string}}
        - {name: actor, in: query, description: "A user's name, token:NAME, or (system)", schema: {type: string}}
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools:
    get:
      operationId: listPools
      x-role: reviewer
      x-agent-role: reviewer
      tags: [pools]
      summary: List pools, newest first
      parameters:
        - {name: q, in: query, description: "A pool's number, or the start of a customer's name", schema: {type: string}}
        - {name: tag, in: query, description: One tag, schema: {type: string}}
        - {name: customer, in: query, description: A customer's whole name, schema: {type: string}}
        - {name: list, in: query, description: "short for those at the warning level or empty, renewal_failed, or ending for those with no package within 30 days", schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PoolList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createPool
      x-role: support
      tags: [pools]
      summary: Add a pool whose members share packages
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewPool'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}:
    parameters: [{$ref: '#/components/parameters/pool_no'}]
    get:
      operationId: getPool
      x-role: reviewer
      x-agent-role: reviewer
      tags: [pools]
      summary: Read a pool with its packages
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: editPool
      x-role: support
      x-agent-role: support
      tags: [pools]
      summary: Change a pool's customer, card limit or automatic renewal
      description: Its members follow within seconds.
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/PoolEdit'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}/cards:
    parameters: [{$ref: '#/components/parameters/pool_no'}]
    post:
      operationId: joinPool
      x-role: support
      tags: [pools]
      summary: Add cards to a pool, all or none
      description: "Up to 10,000 at a time. They become the pool's customer's. For each current or queued per-card package, this orders their shares."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Members'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}/cards/{iccid}:
    parameters: [{$ref: '#/components/parameters/pool_no'}, {$ref: '#/components/parameters/iccid'}]
    delete:
      operationId: leavePool
      x-role: support
      tags: [pools]
      summary: Take a card out of a pool
      description: "If the pool has a package, the card is then without one, and is stopped. Its share and its usage stay with the pool until the allowance period ends."
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}/tags:
    parameters: [{$ref: '#/components/parameters/pool_no'}]
    post:
      operationId: tagPool
      x-role: support
      x-agent-role: support
      tags: [pools]
      summary: Add tags
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Tags'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
    delete:
      operationId: untagPool
      x-role: support
      x-agent-role: support
      tags: [pools]
      summary: Remove a tag
      parameters:
        - {name: tag, in: query, description: The tag, schema: {type: string}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Pool'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}/notes:
    parameters: [{$ref: '#/components/parameters/pool_no'}]
    post:
      operationId: notePool
      x-role: support
      tags: [pools]
      summary: Write a note into the pool's history
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}/usage:
    parameters: [{$ref: '#/components/parameters/pool_no'}]
    get:
      operationId: listPoolUsage
      x-role: reviewer
      x-agent-role: reviewer
      tags: [pools]
      summary: List the pool's usage by day, newest first
      description: "A page covers limit days, and leaves out those without usage. It has the sum of all the members, and no cards. A correction stands on its own day."
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/DayList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/pools/{pool_no}/history:
    parameters: [{$ref: '#/components/parameters/pool_no'}]
    get:
      operationId: listPoolHistory
      x-role: reviewer
      x-agent-role: reviewer
      tags: [pools]
      summary: List what happened to the pool, newest first
      parameters:
        - {name: type, in: query, description: One type of event, schema: {type: string}}
        - {name: actor, in: query, description: "A user's name, token:NAME, or (system)", schema: {type: string}}
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}/prices:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: listPrices
      x-role: reviewer
      x-agent-role: reviewer
      tags: [money]
      summary: List what each package on sale costs a customer
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PriceList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}/prices/{package_code}:
    parameters: [{$ref: '#/components/parameters/id'}, {$ref: '#/components/parameters/package_code'}]
    put:
      operationId: setPrice
      x-role: admin
      tags: [money]
      summary: Give a customer its own price for a package, or keep the package from it
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewPrice'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Price'}}}}
        default: {$ref: '#/components/responses/Failure'}
    delete:
      operationId: removePrice
      x-role: admin
      tags: [money]
      summary: Offer the package to the customer at the list price again
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Price'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}/payments:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: createPayment
      x-role: admin
      tags: [money]
      summary: Record a payment or an adjustment. It needs an Idempotency-Key
      parameters: [{$ref: '#/components/parameters/key'}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewPayment'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Entry'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}/entries:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: listEntries
      x-role: reviewer
      x-agent-role: reviewer
      tags: [money]
      summary: List a customer's ledger, newest first
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/EntryList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/customers/{id}/statements/{month}:
    parameters: [{$ref: '#/components/parameters/id'}, {name: month, in: path, required: true, schema: {type: string, example: 2026-03}}]
    get:
      operationId: getStatement
      x-role: reviewer
      x-agent-role: reviewer
      tags: [money]
      summary: Read a month's statement, with its entries oldest first
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Statement'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/accounts/{code}/fees:
    parameters: [{$ref: '#/components/parameters/code'}]
    get:
      operationId: listFees
      x-role: reviewer
      tags: [money]
      summary: List what the account's carrier charges, the latest month first
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FeesList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    put:
      operationId: setFees
      x-role: admin
      tags: [money]
      summary: Set what the carrier charges, from a month on
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Fees'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FeesList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/orders:
    get:
      operationId: listOrders
      x-role: reviewer
      x-agent-role: reviewer
      tags: [orders]
      summary: List orders, newest first
      parameters:
        - {name: customer, in: query, description: The whole name or former name of who bought it, schema: {type: string}}
        - {name: iccid, in: query, description: "A card, by its ICCID or the end of that, with its device or pool and the SIMs that it replaced", schema: {type: string}}
        - {name: device, in: query, description: "A device's number, with its cards", schema: {type: string}}
        - {name: pool, in: query, description: A pool's number, schema: {type: string}}
        - {name: package, in: query, description: A package's code, schema: {type: string}}
        - {name: status, in: query, description: "The usage_status, from 0 to 4", schema: {type: string}}
        - {name: external_no, in: query, description: The number in your own system, schema: {type: string}}
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/OrderList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createOrder
      x-role: support
      x-agent-role: support
      tags: [orders]
      summary: Order a package for a card, a device or a pool
      parameters:
        - $ref: '#/components/parameters/key'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewOrder'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/orders/{order_no}:
    parameters: [{$ref: '#/components/parameters/order_no'}]
    get:
      operationId: getOrder
      x-role: reviewer
      x-agent-role: reviewer
      tags: [orders]
      summary: Read an order
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/package-usages/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: getUsage
      x-role: reviewer
      x-agent-role: reviewer
      tags: [orders]
      summary: Read a bought package
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
    delete:
      operationId: cancelUsage
      x-role: support
      x-agent-role: support
      tags: [orders]
      summary: Cancel a pending package
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/package-usages/{id}/start-next:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: startNext
      x-role: support
      tags: [orders]
      summary: End this current package early, so that the next starts now
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/package-usages/{id}/start:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: startUsage
      x-role: support
      tags: [orders]
      summary: Start this package now, if it waits for first use or for its date and none is current
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/package-usages/{id}/void:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: voidUsage
      x-role: support
      tags: [orders]
      summary: Take back a mistaken order
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Void'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/package-usages/{id}/correct:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: correctUsage
      x-role: support
      tags: [orders]
      summary: Set the usage of the latest allowance period
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Correction'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/package-usages/{id}/retry:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: retryActivation
      x-role: operator
      tags: [orders]
      summary: Try a failed activation again
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/PackageUsage'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/polls:
    post:
      operationId: createPoll
      x-role: support
      x-agent-role: support
      tags: [batches]
      summary: Check cards now
      description: More than one card takes the operator role. A list in which no card is known is a 404.
      parameters:
        - $ref: '#/components/parameters/key'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewPoll'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/polls/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: getPoll
      x-role: reviewer
      x-agent-role: reviewer
      tags: [batches]
      summary: Read a poll's progress
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches:
    get:
      operationId: listBatches
      x-role: reviewer
      x-agent-role: reviewer
      tags: [batches]
      summary: List batches and polls, newest first
      parameters:
        - {name: action, in: query, description: One action, schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BatchList'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createBatch
      x-role: operator
      x-agent-role: support
      tags: [batches]
      summary: Do one thing to many cards or devices
      parameters:
        - $ref: '#/components/parameters/key'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewBatch'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/preview:
    post:
      operationId: previewBatch
      x-role: operator
      x-agent-role: support
      tags: [batches]
      summary: Say what a batch would do, and change nothing
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewBatch'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BatchPreview'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: getBatch
      x-role: reviewer
      x-agent-role: reviewer
      tags: [batches]
      summary: Read a batch's progress
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/{id}/items:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      operationId: listBatchItems
      x-role: reviewer
      x-agent-role: reviewer
      tags: [batches]
      summary: List each card's outcome
      parameters:
        - {name: status, in: query, description: One status, schema: {$ref: '#/components/schemas/ItemStatus'}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BatchItemList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/{id}/cancel:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: cancelBatch
      x-role: operator
      x-agent-role: support
      tags: [batches]
      summary: Stop before the cards not yet reached
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/{id}/retry:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: retryBatch
      x-role: operator
      x-agent-role: support
      tags: [batches]
      summary: Start a batch of the failed cards
      description: "Asked again, it returns the same batch."
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/{id}/void:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: voidBatch
      x-role: operator
      tags: [batches]
      summary: Start a batch that voids the orders of a finished one
      description: "Asked again, it returns the same batch, unless that was cancelled."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/batches/{id}/void/preview:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: previewVoidBatch
      x-role: operator
      tags: [batches]
      summary: Say what voiding a batch's orders would do, and change nothing
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/BatchPreview'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/alerts:
    get:
      operationId: listAlerts
      x-role: reviewer
      x-agent-role: reviewer
      tags: [alerts]
      summary: List alerts, newest first, resolved ones too
      parameters:
        - {name: iccid, in: query, description: "A card, by its ICCID or the end of that, with its device or pool and the SIMs that it replaced", schema: {type: string}}
        - {name: device, in: query, description: "A device's number, with its cards", schema: {type: string}}
        - {name: pool, in: query, description: A pool's number, schema: {type: string}}
        - {name: account, in: query, description: "A carrier account's code, with its cards and their devices", schema: {type: string}}
        - {name: kind, in: query, description: One kind, schema: {type: string}}
        - {name: severity, in: query, description: One severity, schema: {$ref: '#/components/schemas/Severity'}}
        - {name: open, in: query, description: 1 leaves out those that have resolved, schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/AlertList'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /admin/alerts/{id}/acknowledge:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      operationId: acknowledgeAlert
      x-role: support
      tags: [alerts]
      summary: Record that somebody has seen an alert
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Failure'}
  /admin/stats:
    get:
      operationId: getStats
      x-role: reviewer
      tags: [stats]
      summary: Read what the dashboard shows
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Stats'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /sandbox/clock:
    post:
      operationId: moveClock
      x-role: admin
      tags: [sandbox]
      summary: Move the clock forward, and wait until nothing is due or running
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ClockMove'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Clock'}}}}
        '504': {description: Work remained after 90 seconds, content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /sandbox/cards/{iccid}:
    parameters: [{$ref: '#/components/parameters/iccid'}]
    get:
      operationId: getSimulatedCard
      x-role: admin
      tags: [sandbox]
      summary: Read a card as the simulated carrier has it
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedCard'}}}}
        default: {$ref: '#/components/responses/Failure'}
    put:
      operationId: setSimulatedCard
      x-role: admin
      tags: [sandbox]
      summary: Change a card at the simulated carrier, even before it is added
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedCardEdit'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedCard'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /sandbox/groups/{group_id}:
    put:
      operationId: setSimulatedGroup
      x-role: admin
      tags: [sandbox]
      summary: Add a group at the simulated China Mobile, or replace its name and allowance
      parameters: [{name: group_id, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedGroup'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedGroup'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /sandbox/faults/{carrier_account}:
    put:
      operationId: setSimulatedFaults
      x-role: admin
      tags: [sandbox]
      summary: Replace the faults of an account's simulated carrier. What is left out is off
      parameters: [{name: carrier_account, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedFaults'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/SimulatedFaults'}}}}
        default: {$ref: '#/components/responses/Failure'}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Failure:
      description: A refusal or a failure
      headers:
        Retry-After:
          description: >-
            Seconds after which the same request may be sent again. It comes with 429, and with a 409
            that only means that the card or device was locked. Nothing was stored.
          schema: {type: integer}
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
  # Numbers reach the handlers as text, so that a refusal can name its parameter.
  parameters:
    iccid: {name: iccid, in: path, required: true, schema: {type: string}}
    device_no: {name: device_no, in: path, required: true, schema: {type: string}}
    pool_no: {name: pool_no, in: path, required: true, schema: {type: string}}
    code: {name: code, in: path, required: true, schema: {type: string}}
    package_code: {name: package_code, in: path, required: true, schema: {type: string}}
    order_no: {name: order_no, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: integer, format: int64, x-go-type: string}}
    cursor: {name: cursor, in: query, description: The next of the page before, schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50, x-go-type: string}}
    from: {name: from, in: query, description: "The first day (2026-03-01) or minute (2026-03-01T15:04)", schema: {type: string}}
    to: {name: to, in: query, description: The last day or minute, schema: {type: string}}
    key:
      name: Idempotency-Key
      in: header
      description: The same key again returns the same result, also with 201. With other contents it is a conflict.
      schema: {type: string, maxLength: 255}
  schemas:
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string, enum: [CodeInvalid, CodeUnauthorized, CodeForbidden, CodeNotFound, CodeConflict, CodeTooLarge, CodeTooMany, CodeInternal, CodeTimeout]}
        message: {type: string, description: "Led by the field at fault, if there is one"}
    PackageType: {type: string, enum: [formal, addon], description: A main package (主套餐) or an add-on (加油包)}
    ResetCycle: {type: string, enum: [monthly, daily, none]}
    Hold: {type: string, enum: [quota, no_package, manual, card_limit]}
    CardState: {type: string, enum: [running, stopping, stopped, resuming, found_stopped, inactive, unknown, retired]}
    NetworkStatus: {type: integer, minimum: 0, maximum: 2, description: "What the carrier confirmed: 0 unknown, 1 running, 2 stopped"}
    UsageStatus: {type: integer, minimum: 0, maximum: 4, description: "0 pending, 1 active, 2 exhausted, 3 expired, 4 cancelled"}
    Check: {type: string, enum: [usage, real_name, status, package, all]}
    ItemStatus: {type: string, enum: [waiting, asked, succeeded, failed, cancelled]}
    Severity: {type: string, enum: [info, warning, critical]}
    NewPackage:
      type: object
      additionalProperties: false
      required: [code, name, package_type]
      properties:
        code: {type: string}
        name: {type: string}
        package_type: {$ref: '#/components/schemas/PackageType'}
        real_data_mb: {type: number, format: double, description: The allowance (真流量). Give it or unlimited}
        unlimited: {type: boolean}
        virtual_data_mb: {type: number, format: double, description: The limit (虚流量) at which cards stop; by default the allowance}
        calendar_type: {type: string, enum: [natural_month, by_day], description: Main packages only}
        duration_months: {type: integer, format: int64, minimum: 1, maximum: 120}
        duration_days: {type: integer, format: int64, minimum: 1, maximum: 3660}
        data_reset_cycle: {$ref: '#/components/schemas/ResetCycle'}
        requires_real_name: {type: boolean}
        price_fen: {type: integer, format: int64}
        start_on_first_use: {type: boolean, description: "Main packages only. Where it would start at once, it waits for the card's traffic (首次使用生效)"}
        test_data_mb: {type: number, format: double, description: "Free traffic that does not start it; 0 by default"}
        start_within_days: {type: integer, format: int64, minimum: 1, maximum: 3660, description: "The silent period (沉默期), after which it starts unused; 180 by default"}
        ends_with: {type: string, enum: [package, period], description: "Add-ons only. With the main package (the default), or at its next refill"}
        per_card: {type: boolean, description: "For a pool, the data and the price are times the number of members"}
    Package:
      type: object
      required: [code, name, package_type, real_data_mb, virtual_data_mb, unlimited, calendar_type, duration_months, duration_days,
        data_reset_cycle, requires_real_name, price_fen, start_on_first_use, test_data_mb, start_within_days, ends_with, per_card, on_sale]
      properties:
        code: {type: string}
        name: {type: string}
        package_type: {$ref: '#/components/schemas/PackageType'}
        real_data_mb: {type: number, format: double, nullable: true}
        virtual_data_mb: {type: number, format: double, nullable: true}
        unlimited: {type: boolean}
        calendar_type: {type: string, nullable: true}
        duration_months: {type: integer, format: int64, nullable: true}
        duration_days: {type: integer, format: int64, nullable: true}
        data_reset_cycle: {$ref: '#/components/schemas/ResetCycle'}
        requires_real_name: {type: boolean}
        price_fen: {type: integer, format: int64}
        start_on_first_use: {type: boolean}
        test_data_mb: {type: number, format: double}
        start_within_days: {type: integer, format: int64, nullable: true}
        ends_with: {type: string, nullable: true}
        per_card: {type: boolean}
        on_sale: {type: boolean}
    PackageList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Package'}}
        next: {type: string, nullable: true}
    Account:
      type: object
      required: [code, name, adapter, base_url, cycle_start_day, cycle_zone, lag_seconds, cool_down_seconds, grace_seconds, calls_per_second,
        stock_limit_mb, enforcing, paused, created_at]
      properties:
        code: {type: string}
        name: {type: string}
        adapter: {type: string, description: The carrier's protocol}
        base_url: {type: string}
        cycle_start_day: {type: integer, format: int64, description: The day of the month on which the carrier's counters return to zero}
        cycle_zone: {type: string, example: Asia/Shanghai, description: The time zone in which that day begins}
        lag_seconds: {type: integer, format: int64, description: How late the carrier posts traffic}
        cool_down_seconds: {type: integer, format: int64, description: The wait between two commands to a card}
        grace_seconds: {type: integer, format: int64, description: How long a card runs on after its last package}
        stock_limit_mb: {type: number, format: double, nullable: true, description: How much a card may use in stock before it is stopped}
        calls_per_second: {type: integer, format: int64}
        enforcing: {type: boolean, description: "False while it only observes, and sends no automatic command"}
        paused: {type: boolean, description: "Its checks are held back, but not its commands"}
        created_at: {type: string, format: date-time}
    AccountEdit:
      description: What is left out stays.
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        cycle_start_day: {type: integer, format: int64, minimum: 1, maximum: 28}
        cycle_zone: {type: string, minLength: 1, description: An IANA name}
        lag_seconds: {type: integer, format: int64, minimum: 0, maximum: 172800}
        cool_down_seconds: {type: integer, format: int64, minimum: 0, maximum: 3600}
        grace_seconds: {type: integer, format: int64, minimum: 0, maximum: 7776000}
        stock_limit_mb: {type: number, format: double, minimum: 0, description: 0 lets stock run}
        calls_per_second: {type: integer, format: int64, minimum: 1, maximum: 1000000}
    AccountList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Account'}}
        next: {type: string, nullable: true}
    Group:
      type: object
      required: [id, code, name, carrier_account, cards, unknown_cards, level, used_mb, allowance_mb, left_mb, runs_out_at, read_at, watched, searching, error]
      properties:
        id: {type: integer, format: int64}
        code: {type: string, description: The carrier's id for it}
        name: {type: string}
        carrier_account: {type: string}
        cards: {type: integer, format: int64, nullable: true, description: By the carrier's count}
        unknown_cards: {type: integer, format: int64, description: "Those that are not in SimDesk, counted up to 1,001"}
        level: {type: string, enum: [unknown, lasts, runs_out, exceeded]}
        used_mb: {type: number, format: double, nullable: true}
        allowance_mb: {type: number, format: double, nullable: true}
        left_mb: {type: number, format: double, nullable: true, description: Negative once the allowance is overrun}
        runs_out_at: {type: string, format: date-time, nullable: true, description: Null unless that is still to come in this billing cycle}
        read_at: {type: string, format: date-time, nullable: true}
        watched: {type: boolean, description: False where a search for a runaway card would cost too many calls}
        searching: {type: boolean}
        error: {type: string, nullable: true, description: Why its total or its cards could not be read the last time}
    GroupList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Group'}}
        next: {type: string, nullable: true}
    UnknownCard:
      type: object
      required: [iccid, msisdn, carrier_account, group]
      properties:
        iccid: {type: string, nullable: true, description: "Null when the carrier has not said, and then the card cannot be added"}
        msisdn: {type: string}
        carrier_account: {type: string}
        group: {type: integer, format: int64}
    UnknownCardList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/UnknownCard'}}
        next: {type: string, nullable: true}
    UnknownCardChoice:
      type: object
      additionalProperties: false
      required: [iccids]
      properties:
        iccids: {type: array, items: {type: string}}
    AddedCards:
      type: object
      required: [added]
      properties:
        added: {type: integer}
    NewCard:
      type: object
      additionalProperties: false
      required: [iccid, carrier_account]
      properties:
        iccid: {type: string}
        carrier_account: {type: string}
        msisdn: {type: string}
        imei: {type: string}
        customer: {type: string}
    CardEdit:
      description: "What is left out stays, and an empty string erases."
      type: object
      additionalProperties: false
      properties:
        msisdn: {type: string}
        imei: {type: string}
        customer: {type: string}
        auto_renew: {type: boolean, description: "A card in a device or pool has that one's, and cannot change it"}
    Reason:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: {type: string, maxLength: 500}
    Resumption:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: {type: string}
        exempt_until: {type: string, format: date-time}
    Exemption:
      type: object
      additionalProperties: false
      required: [reason, exempt_until]
      properties:
        reason: {type: string}
        exempt_until: {type: string, format: date-time}
    Move:
      type: object
      additionalProperties: false
      required: [carrier_account]
      properties:
        carrier_account: {type: string}
    Replacement:
      type: object
      additionalProperties: false
      required: [iccid, reason]
      properties:
        iccid: {type: string, description: The new SIM. It is added if it is not known}
        reason: {type: string}
        carrier_account: {type: string, description: By default the old card's}
        msisdn: {type: string, description: The old card's own number passes to the new SIM}
    Tags:
      type: object
      additionalProperties: false
      required: [tags]
      properties:
        tags: {type: array, items: {type: string}}
    Note:
      type: object
      additionalProperties: false
      required: [note]
      properties:
        note: {type: string}
    CardSummary:
      type: object
      required: [iccid, msisdn, imei, customer, carrier_account, device_no, pool_no, tags, state, network_status, network_changed_at, holds,
        exempt_until, real_name_verified_at, last_read_at, created_at, retired_at, awaiting_cancellation, cancelled_at, auto_renew]
      properties:
        auto_renew: {type: boolean, description: "That of the card, or of its device or pool"}
        iccid: {type: string}
        msisdn: {type: string, nullable: true}
        imei: {type: string, nullable: true}
        customer: {type: string, nullable: true}
        carrier_account: {type: string, nullable: true, description: Null for an agent}
        device_no: {type: string, nullable: true}
        pool_no: {type: string, nullable: true}
        tags: {type: array, items: {type: string}}
        state: {$ref: '#/components/schemas/CardState'}
        network_status: {$ref: '#/components/schemas/NetworkStatus'}
        network_changed_at: {type: string, format: date-time, nullable: true}
        holds: {type: array, items: {$ref: '#/components/schemas/Hold'}}
        exempt_until: {type: string, format: date-time, nullable: true}
        real_name_verified_at: {type: string, format: date-time, nullable: true}
        last_read_at: {type: string, format: date-time, nullable: true}
        created_at: {type: string, format: date-time}
        retired_at: {type: string, format: date-time, nullable: true}
        awaiting_cancellation: {type: boolean, description: "It is retired, and the carrier has not cancelled it"}
        cancelled_at: {type: string, format: date-time, nullable: true, description: When SimDesk learned that the carrier had cancelled it}
    Card:
      allOf:
        - $ref: '#/components/schemas/CardSummary'
        - type: object
          required: [current_month_usage_mb, packages, renewal]
          properties:
            renewal: {$ref: '#/components/schemas/Renewal'}
            current_month_usage_mb: {type: number, format: double, nullable: true, description: The carrier's counter for its billing cycle}
            packages: {type: array, items: {$ref: '#/components/schemas/PackageUsage'}, description: "Of every status, oldest order first; its device's or pool's if it is in one"}
            pool_used_mb: {type: number, format: double, description: "Given for a member of a pool: what it has used of that in the present allowance period"}
    Diagnosis:
      type: object
      required: [id, started_at, finished_at, first_failure, checks]
      properties:
        id: {type: integer, format: int64}
        started_at: {type: string, format: date-time}
        finished_at: {type: string, format: date-time, nullable: true}
        first_failure: {type: string, nullable: true, description: The name of the check to cure first}
        checks: {type: array, items: {$ref: '#/components/schemas/DiagnosisCheck'}}
    DiagnosisCheck:
      type: object
      required: [name, result, at, finding, message, hold, stop_reasons, error]
      properties:
        name: {type: string, description: "In this order: holds, status, real_name, binding, data_service, power, session, last_traffic"}
        result: {type: string, description: "pass, fail or unknown"}
        at: {type: string, format: date-time}
        finding: {type: string, description: "What it found, such as offline, not_offered or no_answer"}
        message: {type: string, description: The finding as a sentence}
        hold: {type: string, nullable: true}
        stop_reasons: {type: array, items: {type: string}}
        error: {type: string, nullable: true, description: Why the carrier gave no answer. It is null for an agent}
    CardList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/CardSummary'}}
        next: {type: string, nullable: true}
    NewCustomer:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, maxLength: 100}
        prepaid: {type: boolean, default: false}
        credit_limit_fen: {type: integer, format: int64, minimum: 0, maximum: 10000000000}
    CustomerEdit:
      description: What is left out stays.
      type: object
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 100, description: The former name stays as an alias}
        prepaid: {type: boolean}
        credit_limit_fen: {type: integer, format: int64, minimum: 0, maximum: 10000000000}
        clear_credit_limit: {type: boolean, description: Returns to having none set}
    CustomerMerge:
      type: object
      additionalProperties: false
      required: [into]
      properties:
        into: {type: string, description: The name of the customer that stays}
    Customer:
      type: object
      required: [id, name, aliases, prepaid, credit_limit_fen, balance_fen, merging, created_at]
      properties:
        id: {type: integer, format: int64}
        name: {type: string}
        aliases: {type: array, items: {type: string}, description: Its former names}
        prepaid: {type: boolean}
        credit_limit_fen: {type: integer, format: int64, nullable: true, description: "Until it is set, 0 if prepaid, and otherwise null for no limit"}
        balance_fen: {type: integer, format: int64}
        merging: {type: boolean, description: The cards and history of a merged customer are still being moved to it}
        created_at: {type: string, format: date-time}
    CustomerList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Customer'}}
        next: {type: string, nullable: true}
    NewDevice:
      type: object
      additionalProperties: false
      required: [device_no]
      properties:
        device_no: {type: string}
        iccids: {type: array, items: {type: string}, maxItems: 16}
        customer: {type: string}
    DeviceEdit:
      type: object
      additionalProperties: false
      properties:
        customer: {type: string}
        auto_renew: {type: boolean}
    Renewal:
      description: The automatic renewal that is to come
      type: object
      required: [next_try_at, failure]
      properties:
        next_try_at: {type: string, format: date-time, nullable: true, description: "Null when nothing is to be renewed, or the tries are spent"}
        failure: {type: string, nullable: true, description: "Why the last try failed: package_withdrawn, package_withheld, short_of_money, queue_full or other"}
    Members:
      type: object
      additionalProperties: false
      required: [iccids]
      properties:
        iccids: {type: array, items: {type: string}}
    DeviceSummary:
      type: object
      required: [device_no, customer, tags, created_at, auto_renew]
      properties:
        auto_renew: {type: boolean}
        device_no: {type: string}
        customer: {type: string, nullable: true}
        tags: {type: array, items: {type: string}}
        created_at: {type: string, format: date-time}
    Device:
      allOf:
        - $ref: '#/components/schemas/DeviceSummary'
        - type: object
          required: [iccids, packages, renewal]
          properties:
            renewal: {$ref: '#/components/schemas/Renewal'}
            iccids: {type: array, items: {type: string}}
            packages: {type: array, items: {$ref: '#/components/schemas/PackageUsage'}}
    DeviceList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/DeviceSummary'}}
        next: {type: string, nullable: true}
    NewPool:
      type: object
      additionalProperties: false
      required: [pool_no]
      properties:
        pool_no: {type: string}
        iccids: {type: array, items: {type: string}, maxItems: 10000}
        customer: {type: string}
        card_limit_mb: {type: number, format: double, description: "What one member may use in an allowance period. 0, the default, is no limit"}
    PoolEdit:
      type: object
      additionalProperties: false
      properties:
        customer: {type: string}
        card_limit_mb: {type: number, format: double, description: 0 removes the limit}
        auto_renew: {type: boolean}
    PoolSummary:
      type: object
      required: [pool_no, customer, tags, card_limit_mb, members, stopped_members, capped_members, auto_renew, created_at]
      properties:
        pool_no: {type: string}
        customer: {type: string, nullable: true}
        tags: {type: array, items: {type: string}}
        card_limit_mb: {type: number, format: double, nullable: true}
        members: {type: integer, format: int64}
        stopped_members: {type: integer, format: int64, description: "Those that the carrier has stopped, for any reason"}
        capped_members: {type: integer, format: int64, description: Those with the card_limit hold}
        auto_renew: {type: boolean}
        created_at: {type: string, format: date-time}
    Pool:
      allOf:
        - $ref: '#/components/schemas/PoolSummary'
        - type: object
          required: [iccids, packages, left_mb, runs_out_at, renewal]
          properties:
            iccids: {type: array, items: {type: string}}
            packages: {type: array, items: {$ref: '#/components/schemas/PackageUsage'}}
            left_mb: {type: number, format: double, nullable: true, description: Null when unlimited}
            runs_out_at: {type: string, format: date-time, nullable: true, description: "At the last week's pace. Null if the data lasts until the next refill or end"}
            renewal: {$ref: '#/components/schemas/Renewal'}
    PoolList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/PoolSummary'}}
        next: {type: string, nullable: true}
    PackageUsage:
      description: One bought package.
      type: object
      required: [id, package_code, package_name, priority, status, level, master_usage_id, activated_at, expires_at,
        estimated_activation_time, shares, used_mb, real_data_mb, virtual_data_mb, start_on, silent_until, test_used_mb]
      properties:
        id: {type: integer, format: int64}
        package_code: {type: string}
        package_name: {type: string}
        priority: {type: integer, format: int64, nullable: true, description: Null on an add-on}
        status: {$ref: '#/components/schemas/UsageStatus'}
        level: {type: string, enum: [normal, warning, exceeded]}
        master_usage_id: {type: integer, format: int64, nullable: true, description: An add-on's main package}
        activated_at: {type: string, format: date-time, nullable: true}
        expires_at: {type: string, format: date-time, nullable: true}
        estimated_activation_time: {type: string, format: date-time, nullable: true}
        shares: {type: integer, format: int64, nullable: true, description: "On a pool's per-card package, how many cards' data it holds"}
        used_mb: {type: number, format: double, description: In its latest allowance period}
        real_data_mb: {type: number, format: double, nullable: true, description: Null when unlimited}
        virtual_data_mb: {type: number, format: double, nullable: true}
        start_on: {type: string, nullable: true, example: '2026-04-01', description: The day before which it does not start}
        silent_until: {type: string, format: date-time, nullable: true, description: "Null unless it waits for first use. If unused, it starts a second later"}
        test_used_mb: {type: number, format: double, description: "What it has used of its test data, which is no part of used_mb"}
    Correction:
      type: object
      additionalProperties: false
      required: [used_mb, reason]
      properties:
        used_mb: {type: number, format: double}
        reason: {type: string}
    NewOrder:
      type: object
      additionalProperties: false
      required: [package_code]
      properties:
        package_code: {type: string}
        iccid: {type: string, description: "Give it, device_no or pool_no"}
        device_no: {type: string}
        pool_no: {type: string}
        price_fen: {type: integer, format: int64, minimum: 0, description: "What the whole order costs, in place of the customer's price. Not for agents"}
        external_no: {type: string, maxLength: 100, description: Its number in your own system. Search finds it}
        start_now: {type: boolean, description: "End the current main package early, or do not wait for first use. It needs a reason"}
        start_on: {type: string, example: '2026-04-01', description: "A main package does not start before this day, and does not wait for first use"}
        reason: {type: string}
    Order:
      type: object
      required: [order_no, joined_cards, status, package_code, iccid, device_no, pool_no, price_fen, usage_id, usage_status, priority, activated_at, expires_at,
        estimated_activation_time, start_on, silent_until, created_by, created_at]
      properties:
        order_no: {type: string}
        joined_cards: {type: integer, format: int64, nullable: true, description: Set on an order that adds the shares of so many joining cards to a pool's package}
        status: {type: string, enum: [completed]}
        package_code: {type: string}
        iccid: {type: string, nullable: true}
        device_no: {type: string, nullable: true}
        pool_no: {type: string, nullable: true}
        customer: {type: string, nullable: true, description: Who had the holder when it was ordered}
        external_no: {type: string, nullable: true}
        price_fen: {type: integer, format: int64, description: What was paid}
        usage_id: {type: integer, format: int64}
        usage_status: {$ref: '#/components/schemas/UsageStatus'}
        priority: {type: integer, format: int64, nullable: true}
        activated_at: {type: string, format: date-time, nullable: true}
        expires_at: {type: string, format: date-time, nullable: true}
        estimated_activation_time: {type: string, format: date-time, nullable: true}
        start_on: {type: string, nullable: true}
        silent_until: {type: string, format: date-time, nullable: true}
        created_by: {type: string}
        created_at: {type: string, format: date-time}
    NewPrice:
      description: It replaces the customer's terms for the package. Give at least one field.
      type: object
      additionalProperties: false
      properties:
        price_fen: {type: integer, format: int64, minimum: 0, description: Left out for the list price}
        withheld: {type: boolean, description: The customer can neither order nor renew it}
    Price:
      type: object
      required: [package_code, package_name, price_fen, list_price_fen, withheld]
      properties:
        package_code: {type: string}
        package_name: {type: string}
        price_fen: {type: integer, format: int64, description: What the customer pays}
        list_price_fen: {type: integer, format: int64, nullable: true, description: Null for an agent}
        withheld: {type: boolean}
    PriceList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Price'}}
        next: {type: string, nullable: true}
    NewPayment:
      type: object
      additionalProperties: false
      required: [amount_fen, reason]
      properties:
        amount_fen: {type: integer, format: int64, description: What it adds to the balance. Only an adjustment may be below zero}
        reason: {type: string, maxLength: 500, description: The customer sees it on the statement}
        kind: {type: string, enum: [payment, adjustment], description: "Left out, it is an adjustment if the amount is below zero"}
    Entry:
      type: object
      required: [id, kind, amount_fen, balance_fen, reason, order_no, external_no, package_code, iccid, device_no, pool_no, created_by, created_at]
      properties:
        id: {type: integer, format: int64}
        kind: {type: string, enum: [order, refund, payment, adjustment, merge]}
        amount_fen: {type: integer, format: int64, description: "What it adds to the balance, so below zero for an order"}
        balance_fen: {type: integer, format: int64, description: The balance after it}
        reason: {type: string, nullable: true, description: "Of a merge, the other customer's name"}
        order_no: {type: string, nullable: true}
        external_no: {type: string, nullable: true}
        package_code: {type: string, nullable: true}
        iccid: {type: string, nullable: true}
        device_no: {type: string, nullable: true}
        pool_no: {type: string, nullable: true}
        created_by: {type: string}
        created_at: {type: string, format: date-time}
    EntryList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Entry'}}
        next: {type: string, nullable: true}
    Statement:
      type: object
      required: [month, opening_fen, received_fen, spent_fen, closing_fen, items, next]
      properties:
        month: {type: string}
        opening_fen: {type: integer, format: int64}
        received_fen: {type: integer, format: int64, description: "Payments, adjustments and merges"}
        spent_fen: {type: integer, format: int64, description: Orders less refunds}
        closing_fen: {type: integer, format: int64, description: "Of the present month, the balance now"}
        items: {type: array, items: {$ref: '#/components/schemas/Entry'}}
        next: {type: string, nullable: true}
    Fees:
      type: object
      additionalProperties: false
      required: [monthly_fee_fen, price_per_gb_fen]
      properties:
        month: {type: string, example: 2026-03, description: "The first that they stand for. Left out, it is the present one"}
        monthly_fee_fen: {type: integer, format: int64, minimum: 0, description: For each card}
        price_per_gb_fen: {type: integer, format: int64, minimum: 0}
    FeesList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Fees'}}
        next: {type: string, nullable: true}
    Void:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: {type: string, maxLength: 500}
        refund_fen: {type: integer, format: int64, minimum: 0, description: "Only an admin may give it. Left out, all that was charged is refunded"}
    OrderList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Order'}}
        next: {type: string, nullable: true}
    Day:
      type: object
      required: [day, span, used_mb, corrected_mb, cards]
      properties:
        day: {type: string, example: '2026-03-10', description: "The day, or the first of the month"}
        span: {type: string, enum: [day, month], description: Old days are folded into their month}
        used_mb: {type: number, format: double}
        corrected_mb: {type: number, format: double, description: How far corrections by staff have moved used_mb from what was read}
        cards: {type: array, items: {$ref: '#/components/schemas/CardDay'}, description: What a correction added to a device is on no card}
    CardDay:
      type: object
      required: [iccid, used_mb]
      properties:
        iccid: {type: string}
        used_mb: {type: number, format: double}
    DayList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Day'}}
        next: {type: string, nullable: true}
    Event:
      description: An entry of the operation log.
      type: object
      required: [id, at, type, title, iccid, device_no, pool_no, operator, target, reason, note, usage_id, used_mb, limit_mb, counter_mb, read_at,
        amount_mb, until, customer]
      properties:
        id: {type: integer, format: int64}
        at: {type: string, format: date-time}
        type: {type: string}
        title: {type: string, description: The type in words}
        iccid: {type: string, nullable: true}
        device_no: {type: string, nullable: true}
        pool_no: {type: string, nullable: true}
        operator: {type: string, nullable: true, description: Null for the system}
        target: {type: string, nullable: true, description: "What else it concerns: an order, account, device or tag"}
        reason: {type: string, nullable: true, description: "A name for the cause, such as a hold's"}
        note: {type: string, nullable: true, description: What a person typed}
        usage_id: {type: integer, format: int64, nullable: true}
        used_mb: {type: number, format: double, nullable: true}
        limit_mb: {type: number, format: double, nullable: true}
        counter_mb: {type: number, format: double, nullable: true, description: The reading behind it}
        read_at: {type: string, format: date-time, nullable: true}
        amount_mb: {type: number, format: double, nullable: true, description: The size of a correction or a credit}
        until: {type: string, format: date-time, nullable: true}
        customer: {type: string, nullable: true, description: Whose card or balance it was then}
    EventFeed:
      type: object
      required: [items, next, more]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Event'}}
        next: {type: string, description: "The cursor to go on from, now or later. It is never null"}
        more: {type: boolean, description: "Whether to ask again at once. The page may then be short, or empty"}
    EventList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Event'}}
        next: {type: string, nullable: true}
    Filter:
      description: The query parameters of GET /admin/cards, as an object or as a query string. Only a poll may leave it empty, or one of its values blank.
      oneOf: [{type: string}, {type: object, additionalProperties: {type: string}}]
      x-go-type: json.RawMessage
    NewPoll:
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: {$ref: '#/components/schemas/Check'}
        iccids: {type: array, items: {type: string}, maxItems: 100000, description: "ICCIDs, ranges of them (FIRST-LAST) or phone numbers. Give it or filter"}
        filter: {$ref: '#/components/schemas/Filter'}
    NewBatch:
      type: object
      additionalProperties: false
      required: [action]
      properties:
        action: {type: string, enum: [poll, order, renew, auto_renew, assign, stop, resume, adopt, tag, retire, retry_command, disbelieve]}
        iccids: {type: array, items: {type: string}, maxItems: 100000, description: Give it or filter}
        filter: {$ref: '#/components/schemas/Filter'}
        device_nos: {type: array, items: {type: string}, maxItems: 100000, description: In place of iccids}
        device_filter: {$ref: '#/components/schemas/Filter'}
        kind: {$ref: '#/components/schemas/Check'}
        package_code: {type: string, description: For order}
        start_on: {type: string, description: "For order: a main package does not start before this day, such as 2026-04-01"}
        periods: {type: integer, format: int64, description: "For renew: from 1 to 36, and 1 if left out"}
        auto_renew: {type: boolean, description: For auto_renew}
        customer: {type: string, description: "For assign: a name, or blank to take the cards back"}
        tag: {type: string, description: For tag}
        reason: {type: string, description: "For stop, resume, retire and disbelieve"}
    Batch:
      type: object
      required: [id, action, kind, package_code, tag, reason, filter, retry_of, total, succeeded, failed, cancelled, repeated, finished,
        start_on, periods, auto_renew, customer, device_filter, void_of, created_by, created_at, cancelled_at, finished_at]
      properties:
        id: {type: integer, format: int64}
        action: {type: string}
        kind: {type: string, nullable: true}
        package_code: {type: string, nullable: true}
        tag: {type: string, nullable: true}
        reason: {type: string, nullable: true}
        filter: {type: string, nullable: true}
        device_filter: {type: string, nullable: true}
        customer: {type: string, nullable: true}
        start_on: {type: string, nullable: true}
        periods: {type: integer, format: int64, nullable: true}
        auto_renew: {type: boolean, nullable: true}
        void_of: {type: integer, format: int64, nullable: true, description: The batch whose orders it voids}
        retry_of: {type: integer, format: int64, nullable: true}
        total: {type: integer, format: int64, description: It grows while a large filter is being collected}
        succeeded: {type: integer, format: int64}
        failed: {type: integer, format: int64, description: With the entries that name no card}
        cancelled: {type: integer, format: int64}
        repeated: {type: integer, format: int64, description: "Entries that named a card again, and cards that stood for a device or pool again. They are not in total"}
        finished: {type: boolean, description: Every outcome and reading has been applied}
        created_by: {type: string}
        created_at: {type: string, format: date-time}
        cancelled_at: {type: string, format: date-time, nullable: true}
        finished_at: {type: string, format: date-time, nullable: true}
    BatchList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Batch'}}
        next: {type: string, nullable: true}
    BatchItem:
      type: object
      required: [iccid, device_no, pool_no, status, code, message]
      properties:
        iccid: {type: string, description: Or the entry as it was given. Empty for a device that was picked as such}
        device_no: {type: string, nullable: true, description: The device that was acted on}
        pool_no: {type: string, nullable: true, description: The pool that was acted on}
        status: {$ref: '#/components/schemas/ItemStatus'}
        code: {type: string, nullable: true, description: "Why it failed, as in an error"}
        message: {type: string, nullable: true}
    BatchItemList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/BatchItem'}}
        next: {type: string, nullable: true}
    BatchPreview:
      type: object
      required: [cards, more, problems, repeated, expected_seconds, package_name, total_fen, packages, tried, stopped, resumed, unchanged, refusals]
      properties:
        cards: {type: integer, format: int64, description: "Where the action is on holders, each device or pool counts as one"}
        total_fen: {type: integer, format: int64, nullable: true, description: Of the orders that would be placed. An estimate if tried is less than cards}
        packages: {type: array, items: {$ref: '#/components/schemas/BatchSale'}, description: "What would be ordered, by package"}
        more: {type: boolean, description: "Counting stopped early, so cards is a lower bound"}
        problems: {type: array, items: {$ref: '#/components/schemas/BatchItem'}}
        repeated: {type: integer, format: int64}
        expected_seconds: {type: integer, format: int64, nullable: true, description: By the accounts' call budgets and the carriers' latencies. Null when no carrier is called}
        package_name: {type: string, nullable: true}
        tried: {type: integer, format: int64, description: "The cards on which the action was tried and rolled back: 5,000 at most, or 100,000 orders for renew. The counts below are of these"}
        stopped: {type: integer, format: int64}
        resumed: {type: integer, format: int64}
        unchanged: {type: integer, format: int64, nullable: true, description: "Null for poll, tag and auto_renew"}
        refusals: {type: array, items: {$ref: '#/components/schemas/BatchRefusal'}}
    BatchSale:
      type: object
      required: [package_code, package_name, orders, total_fen]
      properties:
        package_code: {type: string}
        package_name: {type: string}
        orders: {type: integer, format: int64}
        total_fen: {type: integer, format: int64}
    BatchRefusal:
      type: object
      required: [code, message, count, iccids, device_nos]
      properties:
        count: {type: integer, format: int64}
        device_nos: {type: array, items: {type: string}, description: The devices that no card stands for}
        code: {type: string}
        message: {type: string, description: That of the first of the cards}
        iccids: {type: array, items: {type: string}}
    Alert:
      type: object
      required: [id, kind, severity, message, detail, iccid, device_no, pool_no, carrier_account, usage_id, fired_at, resolved_at, acknowledged_at,
        acknowledged_by]
      properties:
        id: {type: integer, format: int64}
        kind: {type: string}
        severity: {$ref: '#/components/schemas/Severity'}
        message: {type: string}
        detail: {type: string, nullable: true, description: The error behind a failure}
        iccid: {type: string, nullable: true}
        device_no: {type: string, nullable: true}
        pool_no: {type: string, nullable: true}
        carrier_account: {type: string, nullable: true}
        usage_id: {type: integer, format: int64, nullable: true}
        fired_at: {type: string, format: date-time}
        resolved_at: {type: string, format: date-time, nullable: true}
        acknowledged_at: {type: string, format: date-time, nullable: true}
        acknowledged_by: {type: string, nullable: true}
    AlertList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Alert'}}
        next: {type: string, nullable: true}
    Stats:
      type: object
      required: [at, cards, work, accounts, backlog_as_of, stops, resumes, packages_checked_at, freshness, outlook, open_alerts,
        failed_activations, failing_commands, workers, internal_errors, unwritable, disk, failing_channels]
      properties:
        at: {type: string, format: date-time}
        cards: {type: array, items: {type: object}, description: How many are in each state}
        work: {type: array, items: {type: object}, description: "Per kind: the last hour and day, the backlog and the slots"}
        accounts: {type: array, items: {type: object}, description: "The same per carrier account, with its budget, brake and back-off"}
        backlog_as_of: {type: string, format: date-time, nullable: true}
        stops: {type: object}
        resumes: {type: object}
        packages_checked_at: {type: string, format: date-time, nullable: true}
        freshness: {type: object, nullable: true, description: How old the readings are}
        outlook: {type: object, nullable: true, description: Hand-overs and lapses on each of the next 30 days}
        open_alerts: {type: array, items: {type: object}}
        failed_activations: {type: object}
        failing_commands: {type: object}
        workers: {type: array, items: {type: object}}
        internal_errors: {type: array, items: {type: object}, description: "SimDesk's own failures in the last hour, by source"}
        unwritable: {type: string, description: "Why the database cannot be written: disk_full, read_only, away or refusing. Blank while it can"}
        disk: {type: object, nullable: true, description: "The used and free bytes of the database's disk. Null for an external PostgreSQL"}
        failing_channels: {type: array, items: {type: string}, description: The alert channels whose messages do not arrive}
      x-go-type: stats.Snapshot
      x-go-type-import: {path: simdesk/app/query/stats}
    ClockMove:
      type: object
      additionalProperties: false
      properties:
        now: {type: string, format: date-time, description: Without it the call only waits}
    Clock:
      type: object
      required: [now]
      properties:
        now: {type: string, format: date-time}
    SimulatedCardEdit:
      type: object
      additionalProperties: false
      properties:
        usage_mb: {type: number, format: double}
        real_name: {type: boolean}
        stopped: {type: boolean}
        stop_reason: {type: string, description: "Why the carrier has it stopped, such as device_changed or credit. It stops the card too"}
        cancelled: {type: boolean}
        inactive: {type: boolean, description: The card has yet to be activated}
        stage: {type: string, description: "Where an inactive card stands: test, stock, or blank for awaiting activation"}
        powered: {type: boolean, description: Its device is switched on}
        online: {type: boolean, description: Its device keeps a session whenever it can}
        data_service: {type: boolean, description: The carrier has its data switched on}
        failing: {type: boolean, description: Every call for the card fails}
        day_end_mb: {type: number, format: double, description: This cycle's usage up to the last midnight}
        closing_mb: {type: number, format: double, description: The final usage of the cycle before the present one}
        unlisted: {type: boolean, description: The carrier leaves the card out of both kinds of figure}
        group: {type: string, description: "The id of the carrier's group, or blank for none"}
    SimulatedGroup:
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        allowance_mb: {type: number, format: double, description: "What the group may use in a cycle. With 0, the carrier names none"}
    SimulatedFaults:
      type: object
      additionalProperties: false
      properties:
        latency_ms: {type: integer}
        error_percent: {type: integer}
        calls_per_second: {type: integer}
        token_life_ms: {type: integer}
        day_end_delay_hours: {type: integer, description: "How long after 03:00 yesterday's figures appear"}
        missing_percent: {type: integer, description: The share of cards that have no day-end or closing figure}
        outage: {type: boolean}
        hang: {type: boolean}
        drop_replies: {type: boolean}
        late_reset: {type: boolean}
        unit_error: {type: boolean}
    SimulatedCard:
      type: object
      required: [iccid, usage_mb, real_name, stopped, failing, unlisted, group, stop_calls, resume_calls, activate_calls,
        stop_reason, cancelled, inactive, stage, powered, online, data_service]
      properties:
        iccid: {type: string}
        usage_mb: {type: number, format: double}
        real_name: {type: boolean}
        stopped: {type: boolean}
        stop_reason: {type: string}
        cancelled: {type: boolean}
        inactive: {type: boolean}
        stage: {type: string}
        powered: {type: boolean}
        online: {type: boolean}
        data_service: {type: boolean}
        failing: {type: boolean}
        day_end_mb: {type: number, format: double, description: As it was last set}
        closing_mb: {type: number, format: double, description: As it was last set}
        unlisted: {type: boolean}
        group: {type: string}
        stop_calls: {type: integer, format: int64, description: "Those that arrived, refused ones included"}
        resume_calls: {type: integer, format: int64}
        activate_calls: {type: integer, format: int64}
