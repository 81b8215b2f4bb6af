package importer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
)

// Kind is what a file holds.
type Kind string

// The kinds of file.
const (
	Cards    Kind = "cards"
	Packages Kind = "packages"
)

// Kinds lists them in the order in which a fleet is brought in.
var Kinds = []Kind{Cards, Packages}

// Column is a column that an import reads, by its English header.
type Column string

// The columns.
const (
	ICCID       Column = "iccid"
	MSISDN      Column = "msisdn"
	IMEI        Column = "imei"
	Customer    Column = "customer"
	Tags        Column = "tags"
	DeviceNo    Column = "device_no"
	PoolNo      Column = "pool_no"
	Account     Column = "account"
	AutoRenew   Column = "auto_renew"
	PackageCode Column = "package_code"
	CreatedAt   Column = "created_at"
	ActivatedAt Column = "activated_at"
	ExpiresAt   Column = "expires_at"
	UsedMB      Column = "used_mb"
	SilentUntil Column = "silent_until"
	// Price is in yuan.
	Price      Column = "price"
	PriceFen   Column = "price_fen"
	ExternalNo Column = "external_no"
	// ToCheck is in downloads of bad rows. A row stays bad until a person has emptied it.
	ToCheck Column = "to_check"
)

var columnsOf = map[Kind][]Column{
	Cards:    {ICCID, MSISDN, IMEI, Customer, Tags, DeviceNo, Account, PoolNo, AutoRenew},
	Packages: {ICCID, DeviceNo, PackageCode, CreatedAt, ActivatedAt, ExpiresAt, UsedMB, SilentUntil, PoolNo, Price, PriceFen, ExternalNo},
}

// Columns lists a kind's columns in the template's order.
func (k Kind) Columns() []Column { return columnsOf[k] }

// headers are each column's names, as headerKey leaves them. Those after a
// slash may mean something else, and count only where the column has no surer name.
var headers = map[Column]string{
	ICCID:       "iccid iccid号 iccid号码 iccid卡号 卡iccid 卡号iccid simiccid sim卡iccid iccidno iccidnumber / 卡号 sim卡号 sim card",
	MSISDN:      "msisdn 号码 msisdn号码 号码msisdn 接入号 接入号码 物联卡号码 物联网号码 / 手机号 手机号码 电话号码 phone phonenumber number",
	IMEI:        "imei imei号 设备imei",
	Customer:    "customer customername 客户 客户名 客户名称 所属客户 / client",
	Tags:        "tags tag 标签 / labels",
	DeviceNo:    "deviceno devicenumber 设备号 设备编号 / device deviceid 设备 所属设备",
	PoolNo:      "poolno poolnumber 流量池编号",
	Account:     "account accountcode carrieraccount 运营商通道 通道 通道编码 通道代码",
	AutoRenew:   "autorenew autorenewal automaticrenewal 自动续费 是否自动续费 自动续订",
	PackageCode: "packagecode 套餐编码 套餐代码 套餐编号 / package 套餐",
	CreatedAt:   "createdat orderedat 创建时间 创建日期 订购时间 订购日期 购买时间 购买日期 下单时间 / created orderdate",
	ActivatedAt: "activatedat 生效时间 生效日期 激活时间 激活日期 / activated startdate startsat 开始时间 开始日期",
	ExpiresAt:   "expiresat 到期时间 到期日期 到期日 过期时间 失效时间 有效期至 / expires expiry expirydate enddate endsat 结束时间 结束日期",
	UsedMB:      "usedmb usagemb 已用mb 已用流量mb 已使用流量mb 已用量mb",
	SilentUntil: "silentuntil 沉默期截止 沉默期截止日期 沉默期到期时间 沉默期结束时间",
	Price:       "pricepaid 实付 实付元 实付金额 实付金额元 成交价 / price priceyuan 价格 价格元 售价 售价元 金额 金额元 订单金额",
	PriceFen:    "pricefen pricepaidfen 实付分 实付金额分 价格分 金额分",
	ExternalNo:  "externalno externalnumber externalordernumber oldorderno oldordernumber 原订单号 外部订单号 外部单号 商户订单号 / orderno ordernumber orderid 订单号 订单编号",
	ToCheck:     "tocheck 待核对",
}

type meaning struct {
	column Column
	sure   bool
}

var meanings = func() map[string]meaning {
	all := make(map[string]meaning)
	for column, names := range headers {
		sure := true
		for name := range strings.FieldsSeq(names) {
			if name == "/" {
				sure = false
				continue
			}
			all[name] = meaning{column, sure}
		}
	}
	return all
}()

var remarks = strings.NewReplacer("必填", "", "选填", "", "可选", "", "required", "", "optional", "")

// headerKey is a header less its case, spacing, brackets and remarks.
func headerKey(header string) string {
	return remarks.Replace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("_-.:/*#()[]【】'\"", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, width.Fold.String(header)))
}

func (k Kind) meaningOf(header sheet.Value) meaning {
	if m := meanings[headerKey(header.Text)]; slices.Contains(k.Columns(), m.column) {
		return m
	}
	return meaning{}
}

// score is a sheet.HeaderScore. A header has the columns without which no row could be good.
func (k Kind) score(row sheet.Row) int {
	named := make(map[Column]bool)
	for _, cell := range row.Cells {
		if m := k.meaningOf(cell); m.column != "" {
			named[m.column] = true
		}
	}
	if k == Cards && named[ICCID] || named[PackageCode] && (named[ICCID] || named[DeviceNo] || named[PoolNo]) {
		return len(named)
	}
	return 0
}

// layout says where a file has each column.
type layout struct {
	indexes map[Column]int
	// ignored are the headers of its other columns.
	ignored []string
}

func (l layout) indexOf(column Column) int {
	if index, found := l.indexes[column]; found {
		return index
	}
	return -1
}

func (k Kind) layoutOf(header sheet.Row) (layout, error) {
	l := layout{indexes: make(map[Column]int)}
	sure := make(map[Column]bool)
	for _, cell := range header.Cells {
		m := k.meaningOf(cell)
		sure[m.column] = sure[m.column] || m.sure
	}
	for index, cell := range header.Cells {
		switch m := k.meaningOf(cell); {
		case cell.Text == "":
		case meanings[headerKey(cell.Text)].column == ToCheck:
			l.indexes[ToCheck] = index
		case m.column == "" || m.sure != sure[m.column]:
			l.ignored = append(l.ignored, excerpt(cell.Text))
		case l.indexOf(m.column) >= 0:
			return l, fault.Invalid("file", "error.column_twice", strconv.Itoa(header.Line), excerpt(header.At(l.indexOf(m.column)).Text), excerpt(cell.Text))
		default:
			l.indexes[m.column] = index
		}
	}
	if k == Packages && l.indexOf(UsedMB) < 0 {
		for _, name := range l.ignored {
			if key := headerKey(name); strings.HasPrefix(key, "used") || strings.HasPrefix(key, "已用") || strings.HasPrefix(key, "已使用") {
				return l, fault.Invalid("file", "error.column_unit", strconv.Itoa(header.Line), name)
			}
		}
	}
	return l, nil
}
