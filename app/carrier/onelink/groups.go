package onelink

import (
	"context"
	"slices"
	"strconv"

	"simdesk/app/carrier"
)

// pageSize is the most that OneLink lists at once.
const pageSize = 50

// listing is a page of groups, or of a group's members.
type listing struct {
	Total  carrier.Scalar `json:"totalCount"`
	Groups []struct {
		ID   carrier.Scalar `json:"groupId"`
		Name string         `json:"groupName"`
	} `json:"groupList"`
	Members []struct {
		MSISDN carrier.Scalar `json:"memberNum"`
		ICCID  string         `json:"iccid"`
	} `json:"memberList"`
}

// product is one of the offerings that make up a group's allowance.
type product struct {
	Total carrier.Scalar `json:"totalAmount"`
	Used  carrier.Scalar `json:"useAmount"`
}

type margin struct {
	Pools  []product `json:"flowPoolInfo"`
	Shares []product `json:"flowPoolSharingInfo"`
}

type groupUsage struct {
	Used *carrier.Scalar `json:"useAmount"`
}

func pageRequest(groupID string, page int) request {
	return request{GroupID: groupID, PageSize: strconv.Itoa(pageSize), StartNum: strconv.Itoa(page)}
}

// total refuses a page that is shorter than totalCount promises, which would look as if cards or groups had gone.
func (l listing) total(client carrier.Client, page, listed int) (int, error) {
	total, err := strconv.Atoi(string(l.Total))
	if err != nil || total < 0 {
		return 0, client.Unreadable("totalCount %s", l.Total)
	}
	if promised := min(pageSize, total-(page-1)*pageSize); listed < promised {
		return 0, client.Unreadable("page %d lists %d in place of %d", page, listed, promised)
	}
	return total, nil
}

func (g *gateway) Groups(ctx context.Context, page int) (carrier.GroupPage, error) {
	found, client, err := callFor[listing](ctx, g, "/query/group-info", pageRequest("", page))
	if err != nil {
		return carrier.GroupPage{}, err
	}
	total, err := found.total(client, page, len(found.Groups))
	if err != nil {
		return carrier.GroupPage{}, err
	}
	listed := carrier.GroupPage{More: page*pageSize < total}
	for _, group := range found.Groups {
		if group.ID == "" {
			return carrier.GroupPage{}, client.Unreadable("a group has no groupId")
		}
		listed.Groups = append(listed.Groups, carrier.Group{ID: string(group.ID), Name: group.Name})
	}
	return listed, nil
}

func (g *gateway) Members(ctx context.Context, groupID string, page int) (carrier.MemberPage, error) {
	found, client, err := callFor[listing](ctx, g, "/query/group-member", pageRequest(groupID, page))
	if err != nil {
		return carrier.MemberPage{}, err
	}
	total, err := found.total(client, page, len(found.Members))
	if err != nil {
		return carrier.MemberPage{}, err
	}
	listed := carrier.MemberPage{Total: total, More: page*pageSize < total}
	for _, member := range found.Members {
		if member.MSISDN == "" {
			return carrier.MemberPage{}, client.Unreadable("a member has no memberNum")
		}
		listed.Cards = append(listed.Cards, carrier.Card{ICCID: member.ICCID, MSISDN: string(member.MSISDN)})
	}
	return listed, nil
}

func (g *gateway) GroupUsage(ctx context.Context, groupID string) (int64, error) {
	found, client, err := callFor[groupUsage](ctx, g, "/query/group-data-usage", request{GroupID: groupID})
	if err != nil {
		return 0, err
	}
	if found.Used == nil {
		return 0, client.Unreadable("no useAmount")
	}
	return kilobytes(client, "useAmount", *found.Used)
}

func (g *gateway) GroupAllowance(ctx context.Context, groupID string) (carrier.Allowance, error) {
	found, client, err := callFor[margin](ctx, g, "/query/group-data-margin", request{GroupID: groupID})
	if err != nil {
		return carrier.Allowance{}, err
	}
	var sum carrier.Allowance
	for _, offering := range slices.Concat(found.Pools, found.Shares) {
		total, err := kilobytes(client, "totalAmount", offering.Total)
		if err != nil {
			return carrier.Allowance{}, err
		}
		used, err := kilobytes(client, "useAmount", offering.Used)
		if err != nil {
			return carrier.Allowance{}, err
		}
		sum.Bytes += total
		sum.UsedBytes += min(used, total)
	}
	return sum, nil
}
