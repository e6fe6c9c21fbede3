package accuracy

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// dice is the only source of chance, so a seed gives the same board everywhere.
type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool    { return d.Float64() < p }
func (d dice) between(low, top int) int { return low + d.IntN(top-low+1) }
func pick[T any](d dice, from ...T) T   { return from[d.IntN(len(from))] }

// language is a stock of words, and what stands between two of them.
type language struct{ stock, space string }

func (d dice) language() language {
	if d.chance(0.45) {
		return language{"Order flour test the oven launch plan by Friday quality budget review shipping API gateway " +
			"onboarding Q3 42% sign-off journey pricing Überprüfung Ångström café internationalisation", " "}
	}
	return pick(d,
		language{"Заказать муку проверить печь план запуска до пятницы бюджет доставка Ёлка качество", " "},
		language{"订购 面粉 测试 烤箱 发布 计划 周五 之前 预算 审核 配送 质量", ""},
		language{"小麦粉を 注文 オーブンの テスト 公開 計画 金曜日まで 予算 レビュー", ""},
		language{"밀가루 주문 오븐 시험 출시 계획 금요일까지 예산 검토 배송", " "},
		language{"طلب الدقيق اختبار الفرن خطة الإطلاق قبل الجمعة ميزانية مراجعة جودة", " "},
		language{"להזמין קמח לבדוק תנור תוכנית השקה עד שישי תקציב משלוח איכות", " "},
		language{"आटा मँगाएँ भट्ठी जाँचें शुरुआत योजना शुक्रवार तक बजट समीक्षा गुणवत्ता", " "},
		language{"สั่งซื้อ แป้ง ทดสอบ เตาอบ แผน เปิดตัว วันศุกร์ งบประมาณ คุณภาพ ที่นี่", ""})
}

func (d dice) phrase(l language, fewest, most int) string {
	words := make([]string, d.between(fewest, most))
	for i := range words {
		words[i] = pick(d, strings.Fields(l.stock)...)
	}
	phrase := strings.Join(words, l.space)
	switch emoji := pick(d, "🚀", "✅", "🔥", "🥐", "📦", "👩‍🍳"); d.IntN(25) {
	case 0, 1:
		return emoji + " " + phrase
	case 2:
		return phrase + " " + emoji
	case 3:
		return phrase + " API v2"
	}
	return phrase
}

func (d dice) markdown(l language) string {
	form := pick(d, "## %s\n%s %s", "**%s**\n- %s\n- %s", "# %s\n*%s* %s", "%s `deploy` **%s** %s",
		"1. %s\n2. %s\n3. %s", "- [x] %s\n- [ ] %s %s", "> %s\n\n[%s](#more) ~~%s~~", "| %s | Q3 |\n|---|---|\n| %s %s | 42 |")
	return fmt.Sprintf(form, d.phrase(l, 1, 2), d.phrase(l, 1, 2), d.phrase(l, 1, 2))
}
