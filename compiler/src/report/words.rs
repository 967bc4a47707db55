//! The words round a diagnostic, in the language of its message. A model made the translations.

use mapc_spec::dungeon::Language;

use crate::Severity;

pub(crate) struct Words {
    /// For an error, a warning and a note: one, and several.
    severities: [[&'static str; 2]; 3],
    /// For a list with nothing in it.
    none: &'static str,
    pub(crate) line: &'static str,
    pub(super) help: &'static str,
    /// For a label that has no words of its own.
    pub(super) here: &'static str,
    /// With blanks for how many are hidden, and for all the errors, warnings and notes.
    totals: &'static str,
}

impl Words {
    pub(crate) fn of(language: Language) -> Words {
        match language {
            Language::Spanish => Words {
                severities: [["error", "errores"], ["aviso", "avisos"], ["nota", "notas"]],
                none: "Sin problemas",
                line: "Línea",
                help: "Ayuda",
                here: "aquí",
                totals: "{} más sin mostrar; en total, errores: {}, avisos: {}, notas: {}",
            },
            Language::French => Words {
                severities: [
                    ["erreur", "erreurs"],
                    ["avertissement", "avertissements"],
                    ["note", "notes"],
                ],
                none: "Aucun problème",
                line: "Ligne",
                help: "Aide",
                here: "ici",
                totals: "{} de plus non affichés ; en tout, erreurs : {}, avertissements : {}, notes : {}",
            },
            Language::Portuguese => Words {
                severities: [["erro", "erros"], ["aviso", "avisos"], ["nota", "notas"]],
                none: "Sem problemas",
                line: "Linha",
                help: "Ajuda",
                here: "aqui",
                totals: "mais {} não mostrados; ao todo, erros: {}, avisos: {}, notas: {}",
            },
            _ => Words {
                severities: [["error", "errors"], ["warning", "warnings"], ["note", "notes"]],
                none: "No problems",
                line: "Line",
                help: "Help",
                here: "here",
                totals: "{} more not shown; in all, errors: {}, warnings: {}, notes: {}",
            },
        }
    }

    pub(super) fn severity(&self, severity: Severity) -> &'static str {
        self.severities[severity as usize][0]
    }

    /// `1 error, 2 warnings`.
    pub(crate) fn summary(&self, severities: impl Iterator<Item = Severity>) -> String {
        let mut counts = [0usize; 3];
        severities.for_each(|severity| counts[severity as usize] += 1);
        let given = counts.into_iter().zip(self.severities).filter(|&(count, _)| count > 0);
        let counted =
            given.map(|(count, nouns)| format!("{count} {}", nouns[usize::from(count > 1)]));
        if counts == [0; 3] { self.none.into() } else { Vec::from_iter(counted).join(", ") }
    }

    pub(super) fn totals(&self, counts: [usize; 4]) -> String {
        counts
            .iter()
            .fold(self.totals.into(), |line, count| line.replacen("{}", &count.to_string(), 1))
    }
}
