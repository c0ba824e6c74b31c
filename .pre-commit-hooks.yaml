- id: bokf-verify
  name: bokf verify
  description: Check every claim of a BioOKF bundle against the words of its source.
  entry: bokf verify
  args: ["."]
  language: python
  pass_filenames: false
  always_run: true
