//! The examples at the foot of each command's `--help`.

use clap::Command;

/// A command that has more to say than its examples keeps them in its own file.
const EXAMPLES: &[&str] = &[
    "spm play gunnery",
    "spm play wingmen --loss 10% --out led",
    "spm play platoon --as A12 --crew 192.168.1.20:8080 --watch",
    "spm run platoon",
    "spm run company --loss 20% --fault crash:A11@60s+30s --out run1",
    "spm run mine/scenario.toml --track A11=drive.gpx --relocate",
    "spm run gunnery --watch",
    "spm keygen",
    "spm keygen monday.key",
    "spm new mine",
    "spm new mine --from ambush",
    "spm new mine --terrain N44W072.hgt --origin 44.5,-71.5",
    "spm new mine --osm map.osm --terrain N49E011.hgt.zip N50E011.hgt.zip",
    "spm import orbat.xml -o scenario.toml",
    "spm import orbat.xml --blue Gotland --origin 58.58,16.24 --size 20km",
    "spm import --show-table",
    "spm list",
    "spm list smoke",
    "spm check mine/scenario.toml",
    "spm check company --link vhf-1200",
    "spm check mine/scenario.toml --map map.html",
    "spm build mine/scenario.toml -o mine.spmx",
    "spm repeat meeting --runs 20 --out plots",
    "spm selftest",
    "spm bench --only radios",
    "spm bench --drives drives --out figures",
    "spm soak --seeds 0..200",
    "spm soak platoon --seeds 17..18 --out failed",
    "spm soak --seeds 0..2000 --part 1/8 --out parts/1",
    "spm soak --merge parts/* --out soaked",
    "spm study ambush --seeds 0..100 --out fair",
    "spm study ambush --seeds 0..100 --vary live.skill=0.3,0.7 --vary unit.AT.count=1,2 --out fair",
    "spm study ambush --seeds 0..1000 --part 1/8 --out parts/1",
    "spm study --merge parts/* --out fair",
    "spm replay run1/A11.spmrec",
    "spm replay run1/image.spmx --air run1/air.csv",
    "spm verify run1/*.spmrec",
    "spm diff run1/A11.spmrec run1/A12.spmrec",
    "spm explain run1/A11.spmrec --entity patrol-1 --at 90s",
    "spm report run1/*.spmrec -o review.html",
    "spm score run1/A11.spmrec -o score.html",
    "spm export run1/A11.spmrec --what events -o events.csv",
    "spm export run1/A11.spmrec --what dis -o run1.pcap",
    "spm export run1/A11.spmrec --what msdl --at 4m30s -o situation.xml",
    "spm completions bash",
];

/// Gives each subcommand its examples.
pub fn add_to(spm: Command) -> Command {
    spm.mut_subcommands(|command| {
        let is_its = |line: &&&str| line.split(' ').nth(1) == Some(command.get_name());
        let lines: Vec<_> = EXAMPLES.iter().filter(is_its).copied().collect();
        match command.get_after_help().is_some() || lines.is_empty() {
            true => command,
            false => command.after_help(format!("Examples:\n  {}", lines.join("\n  "))),
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::commands::Cli;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let spm = Cli::described();
        for command in spm.get_subcommands().filter(|it| !it.is_hide_set()) {
            let help = command.get_after_help().map(ToString::to_string);
            let help = help.unwrap_or_default().replace("\\\n", "");
            let lines = help.lines().filter_map(|line| line.strip_prefix("  spm "));
            let lines: Vec<_> = lines.collect();
            assert!(!lines.is_empty(), "{} has none", command.get_name());
            for line in lines {
                let words = shlex::split(&format!("spm {line}")).unwrap();
                let result = spm.clone().try_get_matches_from(words);
                assert!(result.is_ok(), "{line}: {}", result.unwrap_err());
            }
        }
    }
}
