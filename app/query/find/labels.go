package find

import "simdesk/app/domain/fleet"

// requireTag adds a criterion on cards or on devices, unless the tag is blank.
func (l *list) requireTag(tag string) {
	if tag == "" {
		return
	}
	l.require(criterion{
		test: exists(sql("tags where tag = ? and holder_id = listed.id and ?", tag, fleet.TagIsSeenBy(l.scope))),
		keys: l.keysIn(indexRange{table: "tags", idColumn: "holder_id", column: "tag", value: sql("?", tag)}),
		// Cards and devices share the table of tags.
		keysNeedTest: true,
	})
}
