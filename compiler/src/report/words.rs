//! The words round a diagnostic, in the language of its message. A model made the translations.

use mapc_spec::dungeon::Language;

use crate::Severity;

pub(super) struct Words {
    /// For an error, a warning and a note.
    severities: [&'static str; 3],
    pub(super) help: &'static str,
    /// For a label that has no words of its own.
    pub(super) here: &'static str,
    /// With blanks for how many are hidden, and for all the errors, warnings and notes.
    totals: &'static str,
}

impl Words {
    pub(super) fn of(language: Language) -> Words {
        match language {
            Language::Spanish => Words {
                severities: ["error", "aviso", "nota"],
                help: "Ayuda",
                here: "aquí",
                totals: "{} más sin mostrar; en total, errores: {}, avisos: {}, notas: {}",
            },
            Language::French => Words {
                severities: ["erreur", "avertissement", "note"],
                help: "Aide",
                here: "ici",
                totals: "{} de plus non affichés ; en tout, erreurs : {}, avertissements : {}, notes : {}",
            },
            Language::Portuguese => Words {
                severities: ["erro", "aviso", "nota"],
                help: "Ajuda",
                here: "aqui",
                totals: "mais {} não mostrados; ao todo, erros: {}, avisos: {}, notas: {}",
            },
            _ => Words {
                severities: ["error", "warning", "note"],
                help: "Help",
                here: "here",
                totals: "{} more not shown; in all, errors: {}, warnings: {}, notes: {}",
            },
        }
    }

    pub(super) fn severity(&self, severity: Severity) -> &'static str {
        self.severities[severity as usize]
    }

    pub(super) fn totals(&self, counts: [usize; 4]) -> String {
        counts
            .iter()
            .fold(self.totals.into(), |line, count| line.replacen("{}", &count.to_string(), 1))
    }
}
