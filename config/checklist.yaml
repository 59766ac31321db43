# The validation report's checklist. Each item of a guideline belongs to a topic, which says where the report holds it.
#
# A topic is in the first of its `sections` that the report has; with none, it is outside the report. It is "not
# provided" until the spec gives one of its `keys`. One with `applies` may not arise at all.
topics:
  summary: {title: Title and summary, sections: [summary]}
  use: {title: Intended use, sections: [study], keys: [study.intended_use]}
  goals: {title: Goals, sections: [summary], keys: [acceptance]}
  source: {title: Source of the data, sections: [study], keys: [study.data_source]}
  population: {title: Who was eligible, sections: [study], keys: [study.population]}
  model: {title: The model’s version, sections: [summary, record], keys: [model.version]}
  truth: {title: Reference standard, sections: [study], keys: [study.reference_standard]}
  threshold: {title: Threshold, sections: [threshold, summary], applies: threshold, otherwise: The model has no threshold}
  blinding: {title: Blinding, sections: [study], keys: [study.blinding]}
  independence: {title: Independence of the data, sections: [study], keys: [study.independence]}
  methods: {title: Statistical methods, sections: [methods]}
  rationale: {title: Why these figures, sections: [study], keys: [study.metric_rationale]}
  indeterminate:
    title: Indeterminate results
    sections: [threshold, data]
    applies: indeterminate
    otherwise: "None declared: model.indeterminate"
  groups: {title: Subgroups, sections: [subgroups], keys: [subgroups]}
  size: {title: Sample size, sections: [study], keys: [study.sample_size, protocol]}
  flow: {title: "Flow, and missing data", sections: [data]}
  who: {title: Who was tested, sections: [characteristics], keys: [characteristics]}
  figures: {title: Counts and estimates, sections: [threshold, discrimination, summary]}
  scores: {title: Scores, sections: [discrimination]}
  calibration: {title: Calibration, sections: [calibration]}
  limitations: {title: Limitations, sections: [study], keys: [study.limitations]}
  protocol: {title: Protocol, sections: [study], keys: [protocol]}
  deviations:
    title: Reasons for deviations
    sections: [study]
    keys: [study.deviations]
    applies: deviations
    otherwise: No deviation is listed
  outside: {title: Outside this report}

# Each item is its number, what it asks for in our own words, and its topic. `width` is its column's, in the overview.
guidelines:
  stard:
    title: STARD 2015
    source: Every item of STARD 2015 (Bossuyt and others, BMJ 2015;351:h5527)
    numbered: true
    width: 14.5
    items:
      - [1, "That this is a study of accuracy, with a measure of it", summary]
      - [2, "A summary of the design, the findings and the conclusion", summary]
      - [3, "The background, and what the test is for in care", use]
      - [4, What the study set out to show, goals]
      - [5, "Whether the data was gathered for the study, or beforehand", source]
      - [6, Who could take part, population]
      - [7, What brought them to the study’s notice, population]
      - [8, The places and dates at which they were found, source]
      - [9, "Whether they were taken in turn, at random or as convenient", population]
      - [10a, "The test, well enough to repeat it (the report names only its version)", model]
      - [10b, "The reference standard, well enough to repeat it", truth]
      - [11, Why that reference standard, truth]
      - [12a, "The test’s threshold, why, and whether it was fixed in advance", threshold]
      - [12b, "What the reference standard counts as positive, why, and whether that was fixed in advance", truth]
      - [13a, What those who ran the test knew of the case and its truth, blinding]
      - [13b, What those who gave the truth knew of the case and the test’s result, blinding]
      - [14, How accuracy was estimated and compared, methods]
      - [15, What was done with results that were neither positive nor negative, indeterminate]
      - [16, What was done where a result was missing, flow]
      - [17, "Analyses of how accuracy varies, and which were planned", groups]
      - [18, "The planned size, and the reasoning behind it", size]
      - [19, A diagram of what became of every case, flow]
      - [20, The participants’ demographic and clinical make-up, who]
      - [21a, How severe the condition was in those who had it, who]
      - [21b, What the others had instead, who]
      - [22, "The time, and any care, between the test and the truth", truth]
      - [23, The test’s results against the truth, figures]
      - [24, "The accuracy, with its uncertainty", figures]
      - [25, Harm from the test or the reference standard, outside]
      - [26, "What could bias the findings, and how far they carry", limitations]
      - [27, What the findings mean for practice, outside]
      - [28, Where the study is registered, outside]
      - [29, Where its protocol is to be had, protocol]
      - [30, "Who paid, and what part they played", outside]
  stard_ai:
    title: STARD-AI
    source: Every item of STARD-AI (Sounderajah and others, Nature Medicine 2025;31:3283–3289)
    numbered: true
    width: 18.5
    items:
      - [1, "That this is a study of an AI test’s accuracy, with a measure of it", summary]
      - [2, "A summary of the design, the findings and the conclusion", summary]
      - [3, "The background, what the test is for, whether it is new, and its place in the workflow", use]
      - [4, What the study set out to show, goals]
      - [5, "Whether the data was gathered for the study, or beforehand", source]
      - [6, "An ethics committee’s approval, or why none was needed", outside]
      - [7, "The rules that let in and left out people and their data, in order", population]
      - [8, What brought them to the study’s notice, population]
      - [9, The places and dates at which they were found, source]
      - [10, "Whether they were taken in turn, at random or as convenient", population]
      - [11, "Whether the data is routine, purpose-made or public", source]
      - [12, "Who labelled the data, with what experience, and how", truth]
      - [13, "The equipment that captured the data, and the software that built the test", outside]
      - [14, How the inputs were acquired and prepared, outside]
      - [15a, "The test, well enough to repeat it (the report names only its version)", model]
      - [15b, "How the test was trained, tuned and tried, and on how many", outside]
      - [15c, "The test’s threshold, why, and whether it was fixed in advance", threshold]
      - [15d, "Who is to use it, and what they must know", use]
      - [16a, "The reference standard, well enough to repeat it", truth]
      - [16b, Why that reference standard, truth]
      - [16c, "What the reference standard counts as positive, why, and whether that was fixed in advance", truth]
      - [17a, What those who ran the test knew of the case and its truth, blinding]
      - [17b, What those who gave the truth knew of the case and the test’s result, blinding]
      - [18, How accuracy was estimated and compared, methods]
      - [19, What was done with results that were neither positive nor negative, indeterminate]
      - [20, What was done where a result was missing, flow]
      - [21, "Analyses of how accuracy varies, and which were planned", groups]
      - [22, "The planned size, and the reasoning behind it", size]
      - [23, "Any study of its errors, its bias and its fairness", groups]
      - [24, A diagram of what became of every case, flow]
      - [25, "The demographic, clinical and technical make-up of each data set (the report has only its own)", who]
      - [26a, How severe the condition was in those who had it, who]
      - [26b, What the others had instead, who]
      - [27, "The time, and any care, between the test and the truth", truth]
      - [28, Whether the condition is spread as it will be in use, population]
      - [29, How outside data differs from that used in development, independence]
      - [30, The test’s results against the truth, figures]
      - [31, "The accuracy, with its uncertainty", figures]
      - [32, Harm from the test or the reference standard, outside]
      - [33, "What could bias the findings, and how far they carry", limitations]
      - [34, What the findings mean for practice, outside]
      - [35, The ethics and fairness of using the test, outside]
      - [36, Where the study is registered, outside]
      - [37, Where its protocol is to be had, protocol]
      - [38, "Who paid, and what part they played", outside]
      - [39, Commercial stakes, outside]
      - [40a, "Whether the data and code can be had, and on what terms", outside]
      - [40b, Whether the test’s outputs are kept for audit, outside]
  tripod_ai:
    title: TRIPOD+AI
    source: Every item of TRIPOD+AI (Collins and others, BMJ 2024;385:e078378)
    numbered: true
    width: 12.5
    items:
      - [1, "A title that gives the kind of study, the population and the outcome", summary]
      - [2, An abstract, summary]
      - [3a, "The setting in care, why the model is wanted, and what others exist", use]
      - [3b, "Whom the model is for, what for, and who uses it", use]
      - [3c, Known inequalities in health between groups, outside]
      - [4, What the study set out to do, goals]
      - [5a, "Where the data came from, why that, and whom it represents", source]
      - [5b, The dates of enrolment and follow-up, source]
      - [6a, "The setting, and its centres", source]
      - [6b, Who could take part, population]
      - [6c, "Treatments given, and how they were allowed for", outside]
      - [7, "How the data was prepared and checked, and whether alike in all groups", outside]
      - [8a, "The outcome, its horizon, how it was assessed, and why that one", truth]
      - [8b, "Who judged the outcome, where that takes judgement", truth]
      - [8c, What was kept from those who judged it, blinding]
      - [9a, "Development: how the candidate predictors were picked", outside]
      - [9b, "The predictors, and how and when they were measured", outside]
      - [9c, "Who judged the predictors, where that takes judgement", outside]
      - [10, "How the size was reached, and why it is enough", size]
      - [11, "What was done where data was missing, and why any was left out", flow]
      - [12a, "Development: how the data was divided and used", outside]
      - [12b, "Development: how the predictors were transformed", outside]
      - [12c, "Development: the kind of model, and how it was built, tuned and checked", outside]
      - [12d, How differences between centres or other clusters were dealt with, groups]
      - [12e, "The measures and plots of performance, and why those (Methods defines each)", rationale]
      - [12f, How the model was updated after its evaluation, outside]
      - [12g, How the predictions were computed (the report names only the model’s version), model]
      - [13, "Any correction for unequal classes, and recalibration after it", outside]
      - [14, "What was done about fairness, and why", groups]
      - [15, "Development: what the model puts out, and how any threshold was found", threshold]
      - [16, How the evaluation’s data differs from the development’s, independence]
      - [17, "The ethics committee, and consent or its waiver", outside]
      - [18a, "Who paid, and what part they played", outside]
      - [18b, The authors’ competing interests, outside]
      - [18c, "Where the protocol is to be had, or that there is none", protocol]
      - [18d, "Where the study is registered, or that it is not", outside]
      - [18e, Whether the data can be had, outside]
      - [18f, Whether the code of the analysis can be had, outside]
      - [19, What part patients and the public played, outside]
      - [20a, "What became of every case, and how many had the outcome", flow]
      - [20b, "The participants’ make-up, overall and by source", who]
      - [20c, The predictors and outcome here beside those in development, outside]
      - [21, The cases and events in each analysis, flow]
      - [22, "Development: the whole model, so that others can apply it", outside]
      - [23a, "The performance with its uncertainty, also in the main groups", figures]
      - [23b, How performance differed between clusters, groups]
      - [24, The results of any update, outside]
      - [25, "What the findings mean, for fairness too, beside earlier work", outside]
      - [26, "What could bias the findings, and how far they carry", limitations]
      - [27a, "Development: what to do in use when an input is poor or absent", outside]
      - [27b, "Development: what users must do, and must know", outside]
      - [27c, What research should follow, outside]
  # These have no numbered items, so each row names its guidance.
  fda:
    title: FDA guidances
    source: >-
      What two of the FDA’s guidances ask of a performance study. 2007 is the statistical guidance on reporting studies
      of diagnostic tests; 2025 is the draft on AI-enabled device software functions. The choice of rows is ours
    items:
      - [Both, "The intended use, and the population that it is for", use]
      - [2025, The version of the model that was tested, model]
      - [2025, "The design, the sites, the dates and how the data was gathered", source]
      - [Both, "Who was let in, and how well they stand for those in use", population]
      - [2025, "How the test data was kept from development, and whether its sites are others", independence]
      - [Both, "The reference standard, and how it was established", truth]
      - [2025, "Who gave the truth, how they differed, and how that was settled", truth]
      - [2025, What was masked from whom, blinding]
      - [2007, "The conditions of use: the operators, the setting and the controls", outside]
      - [2025, The protocol and its plan of analysis, protocol]
      - [2025, "The primary endpoints, with goals that were set in advance", goals]
      - [2025, Why those endpoints and goals, rationale]
      - [2025, "The number of cases, and the power that it gives", size]
      - [2025, "The statistical methods, and how many tests were made", methods]
      - [2025, The reasons for any departure from the protocol, deviations]
      - [Both, An account of every subject, flow]
      - [Both, "The subjects’ demographic and clinical make-up, and the range of disease", who]
      - [2007, The table of results against the benchmark, figures]
      - [Both, Each measure with its confidence interval, figures]
      - [2007, "Agreement, not sensitivity and specificity, where the benchmark is no reference standard", figures]
      - [2007, "Equivocal results, counted and not discarded", indeterminate]
      - [2007, A description of the scores behind a yes or no, scores]
      - [2007, That the benchmark neither used the test nor was revised where the two disagreed, truth]
      - [2025, The operating point at which it was tested, threshold]
      - [2025, "Calibration, for a prognostic model", calibration]
      - [Both, Results by site and in the groups that matter, groups]
      - [2025, The known limits of the data and the model, limitations]
      - [2025, "The model’s inputs, design and development data", outside]
      - [2025, "Repeatability, and robustness to foreseeable changes of input", outside]
      - [2025, "How people perform with the device, and its usability", outside]
      - [2025, "Risk management, labelling and cybersecurity", outside]
      - [2025, A plan to monitor performance in use, outside]
