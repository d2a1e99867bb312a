<package format="3"><name>sample_arm</name></package>
