package verify

// owesActivation and owesWatch restate which calls an inactive card, and a retired one, must have.
const (
	owesActivation = `
		select id, 'it is paid for and inactive, and has no activation scheduled' from cards card
		where id ?0 and carrier_state = 'inactive' and supply in ('ample', 'low') and holds = 0 and not left_to_first_use and not needs_person
			and (select account_id from calls where card_id = card.id and kind = 'command' and batch_id = 0) is distinct from account_id`
	owesWatch = `
		select id, 'it awaits cancellation, and has no status call scheduled' from cards card
		where id ?0 and state = 'retired' and carrier_state is distinct from 'cancelled'
			and (select account_id from calls where card_id = card.id and kind = 'status' and batch_id = 0) is distinct from account_id`
)
