package viewertest

import (
	"fmt"
	"strings"
	"testing"
)

// frameTimes sends one wheel event a frame for 300 frames, and returns the median and 95th percentile of their intervals.
const frameTimes = `(async () => {
	const times = [];
	for (let i = 0, last = await new Promise(requestAnimationFrame); i < 300; i++) {
		const way = Math.floor(i / 75) %% 2 ? 1 : -1;
		$("#v-canvas").dispatchEvent(new WheelEvent("wheel", {clientX: 450, clientY: 400, cancelable: true, %s}));
		const now = await new Promise(requestAnimationFrame);
		times.push(now - last);
		last = now;
	}
	times.sort((a, b) => a - b);
	return times[150] + " " + times[285];
})()`

func BenchmarkFrames(b *testing.B) {
	b.Run("clean", func(b *testing.B) { measureFrames(b, 0) })
	b.Run("500-findings", func(b *testing.B) { measureFrames(b, 500) })
}

func measureFrames(b *testing.B, faulty int) {
	cards := make([]string, 2000)
	for i := range cards {
		height := 110
		if i%4 == 0 && i/4 < faulty {
			height = 36
		}
		cards[i] = fmt.Sprintf(`{"id":"c%d","type":"sticky","x":%d,"y":%d,"width":160,"height":%d,"text":"Card %[1]d: order flour and rye"}`, i, i%50*190, i/50*140, height)
	}
	p := visit(b, start(b, `{"elements":[`+strings.Join(cards, ",")+`]}`).link("edit"))
	p.wait(`verdict() !== "checking"`)
	const pan, zoom = "deltaX: 4 * way, deltaY: 2 * way", "deltaY: 3.2 * way, ctrlKey: true"
	for _, run := range []struct{ name, from, wheel string }{
		{"pan-fitted", "Fit to screen", pan}, {"zoom", "Fit to screen", zoom}, {"pan-actual-size", "", pan},
	} {
		b.Run(run.name, func(b *testing.B) {
			var median, high float64
			for b.Loop() {
				if run.from != "" {
					p.click(run.from)
				} else {
					p.clickOn(`$(".v-percent")`, 1)
				}
				p.wait("resting()")
				must(fmt.Sscan(p.eval(fmt.Sprintf(frameTimes, run.wheel)), &median, &high))
			}
			b.ReportMetric(median, "ms/frame-median")
			b.ReportMetric(high, "ms/frame-p95")
		})
	}
}
