package octext

import (
	"cmp"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

func (r *row) storage() cluster.Storage {
	return cluster.Storage{
		Phase: r.cell("STATUS"), Class: r.cell("STORAGECLASS"),
		Size: r.cell("CAPACITY"), AccessModes: commaList(r.cell("ACCESS_MODES")),
	}
}

func (d *description) storage(s *cluster.Storage) {
	phase, _, _ := strings.Cut(d.get("Status"), " ")
	s.Phase, s.Class = cmp.Or(phase, s.Phase), cmp.Or(d.get("StorageClass"), s.Class)
	s.Size = cmp.Or(d.get("Capacity"), s.Size)
	if modes := d.get("Access Modes"); modes != "" {
		s.AccessModes = commaList(modes)
	}
}

func (b *builder) claimRow(r *row) {
	c := b.claims.get(b, r.ref)
	b.rowObject(&c.Object, r)
	c.Storage, c.Volume = r.storage(), r.cell("VOLUME")
	// A volume is always printed with a capacity, so a lone name is the class.
	if c.Size == "" && c.Class == "" {
		c.Class, c.Volume = c.Volume, ""
	}
	if c.Size == "0" {
		c.Size = ""
	}
}

func (b *builder) describeClaim(d *description) {
	c := b.claims.get(b, d.ref)
	b.describeObject(&c.Object, d)
	d.storage(&c.Storage)
	c.Volume = cmp.Or(d.get("Volume"), c.Volume)
}

func (b *builder) volumeRow(r *row) {
	v := b.volumes.get(b, r.ref)
	b.rowObject(&v.Object, r)
	v.Storage, v.Claim = r.storage(), claimRef(r.cell("CLAIM"))
}

func (b *builder) describeVolume(d *description) {
	v := b.volumes.get(b, d.ref)
	b.describeObject(&v.Object, d)
	d.storage(&v.Storage)
	if d.child("Claim").exists() {
		v.Claim = claimRef(d.get("Claim"))
	}
}

func claimRef(text string) cluster.Ref {
	if namespace, name, found := strings.Cut(text, "/"); found {
		return cluster.Ref{Kind: "PersistentVolumeClaim", Namespace: namespace, Name: name}
	}
	return cluster.Ref{}
}

func (b *builder) classRow(r *row) { b.rowObject(b.classes.get(b, r.ref), r) }

func (b *builder) describeClass(d *description) { b.describeObject(b.classes.get(b, d.ref), d) }
