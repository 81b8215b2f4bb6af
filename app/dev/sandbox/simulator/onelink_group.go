package simulator

import "strconv"

const oneLinkMaxPage = 50

// Assumed: the real code is unknown.
var oneLinkNoSuchGroup = refusal{"99005", "群组不存在"}

// Assumed: the names of the two lists, and of a group's name.
func (s *Simulator) routeOneLinkGroups() {
	s.route(oneLink, "POST /query/group-info", KindGroupList, oneLinkSignedIn(oneLinkGroups))
	s.route(oneLink, "POST /query/group-member", KindGroupMembers, oneLinkAboutGroup(oneLinkMembers))
	s.route(oneLink, "POST /query/group-data-usage", KindGroupUsage, oneLinkAboutGroup(oneLinkGroupUsage))
	s.route(oneLink, "POST /query/group-data-margin", KindGroupAllowance, oneLinkAboutGroup(oneLinkGroupMargin))
}

// groupQuery is a call about a group that exists.
type groupQuery struct {
	request oneLinkRequest
	group   Group
	members []Card
}

func oneLinkAboutGroup(answer func(*call, groupQuery) (reply, error)) endpoint {
	return oneLinkSignedIn(func(c *call, request oneLinkRequest) (reply, error) {
		group, found, err := c.sim.group(c.Context(), request.GroupID)
		if err != nil {
			return reply{}, err
		}
		if !found {
			return oneLinkRefuse(oneLinkNoSuchGroup)
		}
		members, err := c.sim.Cards.Members(c.Context(), group.ID)
		if err != nil {
			return reply{}, err
		}
		return answer(c, groupQuery{request: request, group: group, members: members})
	})
}

func oneLinkPage[T any](all []T, request oneLinkRequest) (listed []T, valid bool) {
	// What is not a number comes out as 0.
	size, _ := strconv.Atoi(request.PageSize)
	page, _ := strconv.Atoi(request.StartNum)
	if size < 1 || size > oneLinkMaxPage || page < 1 {
		return nil, false
	}
	rest := all[min(min(page-1, len(all))*size, len(all)):]
	return rest[:min(size, len(rest))], true
}

func oneLinkGroups(c *call, request oneLinkRequest) (reply, error) {
	groups, err := c.sim.Cards.Groups(c.Context())
	if err != nil {
		return reply{}, err
	}
	page, valid := oneLinkPage(groups, request)
	if !valid {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	listed := make([]object, len(page))
	for i, group := range page {
		listed[i] = object{"groupId": group.ID, "groupName": group.Name}
	}
	return oneLinkAnswer(object{"totalCount": strconv.Itoa(len(groups)), "groupList": listed})
}

func oneLinkMembers(c *call, query groupQuery) (reply, error) {
	page, valid := oneLinkPage(query.members, query.request)
	if !valid {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	listed := make([]object, len(page))
	for i, card := range page {
		number, err := c.sim.numberOf(c.Context(), card)
		if err != nil {
			return reply{}, err
		}
		listed[i] = object{"memberNum": number}
	}
	return oneLinkAnswer(object{"totalCount": strconv.Itoa(len(query.members)), "memberList": listed})
}

func (q groupQuery) total(faults Faults) (bytes int64) {
	for _, card := range q.members {
		bytes += faults.counter(card)
	}
	return bytes
}

func oneLinkGroupUsage(c *call, query groupQuery) (reply, error) {
	return oneLinkAnswer(object{"useAmount": oneLinkAmount(query.total(c.faults))})
}

// oneLinkGroupMargin describes a group with an allowance as a shared pool, the only kind that is known to name one.
func oneLinkGroupMargin(c *call, query groupQuery) (reply, error) {
	allowance := query.group.AllowanceBytes
	used := query.total(c.faults)
	if allowance == 0 {
		return oneLinkAnswer(object{"flowPoolInfo": []object{{"accmTypeName": "流量池", "useAmount": decimal(used, 10)}}})
	}
	used = min(used, allowance)
	return oneLinkAnswer(object{"flowPoolSharingInfo": []object{{
		"offeringName": "流量共享", "totalAmount": decimal(allowance, 10), "useAmount": decimal(used, 10), "remainAmount": decimal(allowance-used, 10),
	}}})
}
