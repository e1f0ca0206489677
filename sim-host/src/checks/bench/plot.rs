//! The plots: bits against error, and lag and error against loss.

use plotters::prelude::*;

/// A name, and points of error and bit rate.
type Series = (&'static str, Vec<(f64, f64)>);

const COLOURS: [RGBColor; 4] = [
    RGBColor(200, 80, 0),
    RGBColor(220, 160, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 102, 170),
];
/// An error of nothing has no logarithm.
const LEAST_M: f64 = 0.1;

/// Both axes are logarithmic.
pub fn plot(lines: &[Series; 4]) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let points = || lines.iter().flat_map(|line| &line.1);
    let most_m = points().map(|it| it.0).fold(10.0, f64::max) * 1.2;
    let most_bit_s = points().map(|it| it.1).fold(1000.0, f64::max) * 1.5;
    let least_bit_s = points().map(|it| it.1 / 1.2).fold(10.0, f64::min);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (720, 440)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(
                (LEAST_M..most_m).log_scale(),
                (least_bit_s..most_bit_s).log_scale(),
            )?;
        let plain = |value: &f64| format!("{}", (value * 100.0).round() / 100.0);
        chart
            .configure_mesh()
            .light_line_style(RGBColor(238, 240, 243))
            .bold_line_style(RGBColor(215, 219, 224))
            .label_style(("sans-serif", 17))
            .x_label_formatter(&plain)
            .y_label_formatter(&plain)
            .x_desc("clone error at 95 % of ticks (m)")
            .y_desc("bit/s for each live vehicle")
            .draw()?;
        for ((name, line), colour) in lines.iter().zip(COLOURS) {
            let line = line.iter().map(|&(m, bit_s)| (m.max(LEAST_M), bit_s));
            let style = colour.filled().stroke_width(2);
            chart
                .draw_series(LineSeries::new(line, style).point_size(3))?
                .label(*name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .label_font(("sans-serif", 17))
            .draw()?;
    }
    Ok(svg)
}

/// A net's name, and for each loss in per cent its lag and its error.
type Net = (String, Vec<(f64, [f64; 2])>);

/// Two panels side by side, each with a logarithmic scale, on which a cliff would be a step.
pub fn sweep(nets: &[Net]) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    const MORE_COLOURS: [RGBColor; 3] = [
        RGBColor(86, 180, 233),
        RGBColor(204, 121, 167),
        RGBColor(40, 40, 40),
    ];
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (960, 480)).into_drawing_area();
        area.fill(&WHITE)?;
        let names = ["settle lag at 95 % (s)", "presented error at 95 % (m)"];
        for (panel, (area, name)) in area.split_evenly((1, 2)).iter().zip(names).enumerate() {
            let points = || nets.iter().flat_map(|net| &net.1);
            let most_loss = points().map(|it| it.0).fold(1.0, f64::max);
            let most = points().map(|it| it.1[panel]).fold(100.0, f64::max) * 4.0;
            let mut chart = ChartBuilder::on(area)
                .margin(16)
                .x_label_area_size(44)
                .y_label_area_size(64)
                .build_cartesian_2d(0.0..most_loss, (1.0..most).log_scale())?;
            let whole = |value: &f64| format!("{value:.0}");
            chart
                .configure_mesh()
                .light_line_style(RGBColor(238, 240, 243))
                .bold_line_style(RGBColor(215, 219, 224))
                .label_style(("sans-serif", 17))
                .x_labels(5)
                .x_label_formatter(&whole)
                .y_label_formatter(&whole)
                .x_desc("frames lost (%)")
                .y_desc(name)
                .draw()?;
            for ((name, points), colour) in nets.iter().zip(COLOURS.into_iter().chain(MORE_COLOURS))
            {
                let line = points
                    .iter()
                    .map(|(loss, figures)| (*loss, figures[panel].max(1.0)));
                let style = colour.filled().stroke_width(2);
                chart
                    .draw_series(LineSeries::new(line, style).point_size(3))?
                    .label(name)
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
            }
            if panel == 0 {
                chart
                    .configure_series_labels()
                    .position(SeriesLabelPosition::UpperLeft)
                    .label_font(("sans-serif", 15))
                    .draw()?;
            }
        }
    }
    Ok(svg)
}
