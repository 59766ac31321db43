# The columns that suggest that rows are not fresh, independent cases. See docs/reference/data.md for the matching.
identifiers:
  # One of these, with a marker after it or `id` before: patient_nbr, PatientID, id_patient.
  people: [patient, pat, pt, subject, subj, participant, person, individual, member, beneficiary, bene, enrollee, donor,
           child, infant, mother, resident, student, employee, customer, cust, client, user, borrower, applicant,
           policyholder, subscriber, account, acct, paciente, patienten]
  # With a marker too, but these may be a visit's number, or a whole study's, so they need `many` different values.
  visits: [encounter, enc, visit, admission, adm, hadm, stay, icustay, episode, hospitalization, hospitalisation, case,
           study, exam, scan, image, slide, specimen, sample, lesion, record, loan, application, claim, policy, session]
  markers: [id, ids, identifier, uid, uuid, guid, key, nbr, nr, "no", num, number, code, ref, sk, mrn, hash, name]
  # With or without a marker.
  names: [mrn, medical_record_number, nhs_number, nhs_no, chi_number, hospital_number, ssn, empi, usubjid, uniquepid,
          patientunitstayid, patienthealthsystemstayid, csn, accession, study_instance_uid]
  # As the whole name, with `many` different values.
  alone: [id, pid, eid, uid, uuid, patient, subject, participant, person, individual, member, customer, client, user,
          borrower, account, encounter, visit, admission, stay, episode, case]
  endings: [hash, hashed, anon, anonymized, anonymised, deid, masked, pseudo, x, "y"]  # passed over, as are 1 and 2
  many: 10
  # With or without a marker, a `cluster` of this name is a stay, which may have been scored many times.
  stays: [stay, icustay, patientunitstay, admission, adm, hadm, hospitalization, hospitalisation]

training:
  # A name that ends in one of these, and a cell that starts with one of the values.
  columns: [split, splits, set, subset, dataset, fold, partition, cohort, sample, phase, stage, group, usage, role, mode,
            source, train_test, train_or_test, train_val, train_valid, split_name, split_type, split_label, set_name,
            set_type, dataset_name, dataset_type, data_type, sample_type]
  values: [train, training, trainval, trainset, trn, derivation, development]
  # A name that ends in one of these, and a cell that says yes.
  flags: [train, training, train_set, training_set, train_flag, training_flag, in_sample]
  # A name that ends in one of these, and a cell that says no, where another says yes.
  held_out_flags: [is_test, in_test, test_set, test_flag, is_holdout, is_val, is_validation]
  "yes": ["1", "1.0", "true", t, "yes", "y"]
  "no": ["0", "0.0", "false", f, "no", "n"]

# When the values of a subgroup column could identify people, whatever its name.
subgroups:
  fewest_alone: 8    # most rows have a value of their own, and at least this many do
  fewest_small: 50   # or there are this many values,
  share_small: 0.9   # and over this share of the rows
  small: 11          # have one with fewer rows than this, and than min_group_size
